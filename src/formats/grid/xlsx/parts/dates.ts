// Excel keeps a date as a count of days, and only the cell's format says that it is one.
const DAY_MILLISECONDS = 86_400_000;

/** A `clock` shows hours and minutes alone. It is the format that Excel gives to a typed `1:30`. */
export type DateKind = 'date' | 'duration' | 'clock';

/** Excel counts a 29 February 1900 that never was, so later days are counted from 30 December. */
const epochOf = (from1904: boolean, isEarly: boolean) =>
  from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, isEarly ? 31 : 30);

export function dateKind(id: number, code: string | undefined): DateKind | null {
  if (code === undefined ? id === 20 : /^(?:\[\$[^\]]*\])?hh?\\?:mm(?:;@)?$/i.test(code)) return 'clock';
  if (code === undefined) {
    // The built-in formats. Those from 27 on are the East Asian ones.
    const isDate =
      (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
    return isDate ? (id === 46 ? 'duration' : 'date') : null;
  }
  if (/\[(?:h+|m+|s+)\]/i.test(code)) return 'duration';
  const tokens = code.replace(/"[^"]*"|\[[^\]]*\]|[\\_*].|general|g\/\p{L}+/giu, '');
  // In `0.0s` the letter is a unit that someone did not quote.
  return /[ymdhs]/i.test(tokens) && !/[#?]|0(?<!s\.0+)/i.test(tokens) ? 'date' : null;
}

/** `2026-03-01`, `2026-03-01 18:30:00`, `18:30:00`, or `1:30` for a clock. Null for a number that is no date. */
export function dateText(serial: number, kind: DateKind, from1904: boolean): string | null {
  if (!(serial >= 0 && serial < 2_900_000)) return null;
  const milliseconds = Math.round(serial * DAY_MILLISECONDS);
  const [day = '', clock = ''] = new Date(epochOf(from1904, serial < 60) + milliseconds)
    .toISOString()
    .slice(0, -1)
    .split('T');
  const time = clock.replace(/\.000$/, '');
  if (kind === 'clock' && serial < 1 && time.endsWith(':00')) return time.slice(0, -3).replace(/^0/, '');
  if (kind === 'duration')
    return String(Math.floor(milliseconds / 3_600_000)).padStart(2, '0') + time.slice(2);
  return serial < 1 ? time : time === '00:00:00' ? day : `${day} ${time}`;
}

function withHours(text: string): string {
  const [minutes, seconds] = text.trim().split(':');
  return `${Math.floor(Number(minutes) / 60)}:${String(Number(minutes) % 60).padStart(2, '0')}:${seconds}`;
}

export function dateSerial(written: string, kind: DateKind, from1904: boolean): number | null {
  // `1:30` means minutes and seconds, except in an `h:mm` cell, where it means hours and minutes.
  const text = kind !== 'clock' && /^\s*\d+:[^:]+$/.test(written) ? withHours(written) : written;
  // A clock starts again at 24:00, so a longer time goes in as text.
  if (kind === 'clock' && /^\s*(?:2[4-9]|[3-9]\d|\d{3,}):\d\d\s*$/.test(text)) return null;
  const [, day, hours = '0', minutes = '0', seconds = '0'] =
    /^(\d{4}-\d\d-\d\d)?[ T]?(?:(\d+):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?)?$/.exec(text.trim()) ?? [];
  if (!day && !text.includes(':')) return null;
  const time = (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)) / 86_400;
  if (!day) return /^\d+:[0-5]\d(?::[0-5]\d(?:\.\d+)?)?$/.test(text.trim()) ? time : null;
  const moment = Date.parse(day);
  if (Number.isNaN(moment) || !new Date(moment).toISOString().startsWith(day)) return null;
  const days = (moment - epochOf(from1904, day < '1900-03')) / DAY_MILLISECONDS;
  return days >= 0 ? days + time : null;
}
