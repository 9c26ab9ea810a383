// What a game's folder holds besides its balance data. The rules go by engines' conventions, and know no game.
import { olderFolders } from './mod-versions';

export type LeftOutReason =
  | 'ignored'
  | 'older'
  | 'cache'
  | 'package'
  | 'settings'
  | 'art'
  | 'map'
  | 'prose'
  | 'code'
  | 'noData'
  | 'binary'
  | 'unsupported'
  | 'unreadable'
  | 'excluded';

type Rules = Partial<Record<LeftOutReason, RegExp>>;

export interface Engine {
  name: string;
  /** Whether a folder with these entries is the top of one of its projects. */
  isRoot(names: readonly string[]): boolean;
  /** Each pattern is tried on the paths from that folder. A folder's path ends in a slash. */
  rules: Rules;
  /** The paths of the folders that are only for the engine's earlier versions. */
  olderFolders?: typeof olderFolders;
}

export const ENGINES: Engine[] = [
  {
    name: 'Unity',
    isRoot: (names) => names.includes('Assets') && names.includes('ProjectSettings'),
    rules: {
      cache: /^(?:Library|Temp|Logs|obj|Builds?|ServerData)\/$/i,
      package:
        /^(?:Packages|Assets\/(?:Plugins|TextMesh Pro|ExternalDependencyManager|AddressableAssetsData))\/$/,
      settings: /^(?:ProjectSettings|UserSettings)\/$/,
    },
  },
  {
    name: 'Godot',
    isRoot: (names) => names.includes('project.godot'),
    rules: { package: /^(?:addons|android)\/$/ },
  },
  {
    name: 'RPG Maker',
    isRoot: (names) => names.some((name) => /\.(?:rpg|rmmz)project$/i.test(name)),
    rules: {
      package: /^js\/$/,
      cache: /^save\/$/,
      art: /^(?:img|effects|movies|icon)\/$|^data\/(?:Animations|Tilesets)\.json$/,
      map: /^data\/(?:Map\d+|MapInfos|CommonEvents)\.json$/,
    },
  },
  {
    name: 'RimWorld',
    isRoot: (names) =>
      names.includes('About') &&
      names.some((name) => /^(?:Defs|Patches|LoadFolders\.xml|v?\d\.\d+)$/i.test(name)),
    rules: {},
    olderFolders,
  },
  {
    name: 'OpenRA',
    isRoot: (names) =>
      names.includes('mods') && names.some((name) => /^(?:OpenRA\.|mod\.config$)/.test(name)),
    rules: {},
  },
  {
    name: 'Unreal',
    isRoot: (names) => names.some((name) => name.endsWith('.uproject')),
    rules: {
      cache: /^(?:Saved|Intermediate|DerivedDataCache|Binaries|Build)\/$/,
      package: /^Plugins\/$/,
      settings: /^Config\/$/,
    },
  },
];

/** These are tried on the last name of every path. */
export const GENERAL_RULES: Rules = {
  package: /^(?:node_modules|bower_components|site-packages|venv)\/$/,
  cache: /^__pycache__\/$|^compile_commands\.json$|\.(?:deps|runtimeconfig|assets)\.json$/,
  settings:
    /^(?:package(?:s?-lock)?|[jt]sconfig(?:\..*)?|composer|bower|vcpkg|launchSettings|CMakePresets|google-services|.*\.schema)\.json$|^(?:CMakeLists|requirements)\.txt$/,
  art: /^(?:art|textures|sprites|atlases|images|gfx|audio|sfx|fonts|shaders|aseprite|texturepacker|photoshop)\/$|^atlases\.json$/i,
  prose: /^(?:read ?me|licen[cs]e|copying|change ?log|credits|authors|notice|todo|ofl)(?:[-_ .].*)?\.txt$/i,
};

export const reasonIn = (rules: Rules, path: string): LeftOutReason | undefined =>
  (Object.keys(rules) as LeftOutReason[]).find((reason) => rules[reason]!.test(path));

/** Sprite sheets, skeletons and tile maps are JSON too. Their tools write these keys at the start or the end. */
export function reasonInJson(text: string): LeftOutReason | undefined {
  if (/"tiledversion"|"app"\s*:\s*"LDtk"/.test(text)) return 'map';
  return /"app"\s*:\s*"[^"]*(?:aseprite|texturepacker|codeandweb)|"skeleton"\s*:\s*\{[^}]*"spine"/i.test(text)
    ? 'art'
    : undefined;
}

/** A heading has at most this many words, and a clause has more. */
const MAX_HEADING_WORDS = 4;

const hasHeaderOrNumbers = (rows: string[][]) =>
  rows[0]?.every((cell) => cell.trim().split(/ +/).length <= MAX_HEADING_WORDS) ||
  rows.flat().some((cell) => /^-?[\d.]*\d%?$/.test(cell.trim()));

/**
 * Prose has commas too, but a table has as many on at least half of its lines, and a header or numbers between them. A
 * title or a comment may have none. Tabs that only indent divide nothing.
 */
export function looksLikeRows(text: string): boolean {
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim() !== '' && !/^(?:#|\/\/)/.test(line));
  const tabbed = lines.map((line) => line.trim().split('\t')).filter((cells) => cells.length > 1);
  const separated = [',', ';', '|'].flatMap((mark) => {
    const rows = lines.map((line) => line.replace(/"[^"]*"/g, '').split(mark));
    return [...Map.groupBy(rows, ({ length }) => length)].flatMap(([count, alike]) =>
      count > 1 && alike.length * 2 >= lines.length ? [alike] : [],
    );
  });
  return [tabbed, ...separated].some(hasHeaderOrNumbers);
}

/** Formats that games keep numbers in, and that cannot be read. They are counted, so that nobody thinks they came in. */
export const UNSUPPORTED = ['numbers'];
