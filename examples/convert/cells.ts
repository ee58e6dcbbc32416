// From the text of a cell to a number, a time or an id.
import type { Id } from 'rx-spatial';

export type DecimalMark = '.' | ',';

/** Digits, perhaps in groups of three, then a fraction and an exponent. */
const NUMBERS: Record<DecimalMark, RegExp> = {
  '.': /^[+\-−]?(?=\.?\d)(\d*|[1-9]\d{0,2}([,'’\s]\d{3})+)(\.\d*)?(e[+-]?\d+)?$/i,
  ',': /^[+\-−]?(?=,?\d)(\d*|[1-9]\d{0,2}([.'’\s]\d{3})+)(,\d*)?(e[+-]?\d+)?$/i,
};
const CLOCK = /^(?:(\d+):)?(\d+):([0-5]\d(?:[.,]\d+)?)$/;
const TIMESTAMP = /^(\d{4}[-/]\d\d[-/]\d\d)(?:[T ](\d\d:\d\d)(?::([0-5]\d(?:[.,]\d+)?))? ?(Z|[+-]\d\d:?\d\d)?)?$/;
/** `7`, and `7.0` or `7.0e+00` from programs that write every number as a float. Not `007`. */
const WHOLE = /^-?((0|[1-9]\d*)([.,]0+)?|\d[.,]\d+e[+-]\d+)$/i;

/** NaN unless the text is a number with this decimal mark. */
export function numberIn(text: string, mark: DecimalMark): number {
  if (!NUMBERS[mark].test(text)) return NaN;
  const groups = mark === '.' ? /[,'’\s]/g : /[.'’\s]/g;
  return Number(text.replace(groups, '').replace(',', '.').replace('−', '-'));
}

export function looksNumeric(text: string): boolean {
  return NUMBERS['.'].test(text) || NUMBERS[','].test(text);
}

/** How trackers and spreadsheets write a position that they do not have. */
export function isMissing(text: string): boolean {
  return /^(|-|nan|#?n\/?a|null|none)$/i.test(text);
}

export function notationOf(time: string): 'h:mm:ss' | 'm:ss' | 'timestamp' | 'number' {
  const clock = CLOCK.exec(time);
  if (clock) return clock[1] === undefined ? 'm:ss' : 'h:mm:ss';
  return TIMESTAMP.test(time) ? 'timestamp' : 'number';
}

/** A number as it is; a clock time or an ISO 8601 timestamp in seconds; else NaN. */
export function timeIn(text: string, mark: DecimalMark): number {
  const secondsIn = (part = '0'): number => Number(part.replace(',', '.'));
  const clock = CLOCK.exec(text);
  if (clock) return 3600 * Number(clock[1] ?? 0) + 60 * Number(clock[2]) + secondsIn(clock[3]);
  const [stamp, day, minute = '00:00', seconds, zone = 'Z'] = TIMESTAMP.exec(text) ?? [];
  return stamp
    ? Date.parse(`${day.replaceAll('/', '-')}T${minute}${zone}`) / 1000 + secondsIn(seconds)
    : numberIn(text, mark);
}

/** A whole number if the text is one, else the text, in one spelling of its accents. */
export function idIn(text: string, mark: DecimalMark): Id {
  const number = WHOLE.test(text) ? numberIn(text, mark) : NaN;
  return Number.isSafeInteger(number) ? number : text.normalize();
}
