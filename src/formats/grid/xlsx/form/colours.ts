// Resolves colours to hex, because one program saves a theme or palette index where another saves the RGB value.
import { childOf, descendants, type Tree } from '../parts/tree';

const THEME_ORDER = [
  'lt1',
  'dk1',
  'lt2',
  'dk2',
  'accent1',
  'accent2',
  'accent3',
  'accent4',
  'accent5',
  'accent6',
  'hlink',
  'folHlink',
];
/** The first eight colours of the legacy palette, which its next eight repeat. */
const BASIC = ['000000', 'FFFFFF', 'FF0000', '00FF00', '0000FF', 'FFFF00', 'FF00FF', '00FFFF'];
/** Palette indexes from this one on are system colours. */
const SYSTEM = 64;
export const BLACK = '#000000';

/** A tint moves a colour's lightness towards white, or towards black if it is negative, and keeps its hue and saturation. */
function tinted(hex: string, tint: number): string {
  const channels = [0, 2, 4].map((at) => parseInt(hex.slice(at, at + 2), 16) / 255);
  const lightness = (Math.max(...channels) + Math.min(...channels)) / 2;
  const wanted = tint < 0 ? lightness * (1 + tint) : lightness + (1 - lightness) * tint;
  const room = (level: number) => 1 - Math.abs(2 * level - 1);
  const scale = room(lightness) === 0 ? 0 : room(wanted) / room(lightness);
  const bytes = channels.map((channel) => Math.round((wanted + (channel - lightness) * scale) * 255));
  return `#${Buffer.from(bytes).toString('hex').toUpperCase()}`;
}

/** Returns a function that resolves a colour element. A missing colour is "automatic", which is black. */
export function colourReader(theme: Tree, styles: Tree): (colour: Tree | undefined) => string {
  const [scheme] = descendants(theme, 'clrScheme');
  const themed = THEME_ORDER.map((name, at) => {
    const given = childOf(scheme, name)?.children[0]?.attributes;
    return given?.lastClr ?? given?.val ?? ['FFFFFF', '000000'][at];
  });
  const palette = descendants(styles, 'rgbColor').map(({ attributes }) => attributes.rgb);
  return (colour) => {
    const { rgb, theme: place, indexed, tint = '0' } = colour?.attributes ?? {};
    if (!rgb && !place && !(Number(indexed) < SYSTEM)) return BLACK;
    const hex =
      rgb ??
      (place ? themed[Number(place)] : (palette[Number(indexed)] ?? [...BASIC, ...BASIC][Number(indexed)]));
    return hex
      ? tinted(hex.slice(-6), Number(tint))
      : `${place ? `theme ${place}` : `palette ${indexed}`} ${tint}`;
  };
}
