// Which column holds what: by flag, else by the header's names, else in order.
import { looksNumeric } from './cells.ts';
import type { Row, Table } from './table.ts';

const ROLES = ['time', 'id', 'x', 'y'] as const;
type Role = (typeof ROLES)[number];

/** A name or a number from 1, as the user gave it. */
export type ColumnOptions = Readonly<Partial<Record<Role, string>>>;
/** Counted from 0. */
export type Columns = Readonly<Record<Role, number>>;

/** The likeliest first. */
const USUAL_NAMES: Record<Role, readonly string[]> = {
  time: ['time', 't', 'timestamp', 'frame', 'frameid', 'tick', 'step', 'seconds'],
  id: ['id', 'entity', 'agent', 'player', 'person', 'pedestrian', 'track', 'name'].flatMap((name) => [
    name,
    `${name}id`,
  ]),
  x: ['x', 'posx', 'xpos', 'positionx', 'xposition'],
  y: ['y', 'posy', 'ypos', 'positiony', 'yposition'],
};

/** Without case, punctuation or a unit: `Pos X (m)` is `posx`, `x/m` is `x`, and `time_ms` is `time`. */
function plain(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[([/].*/s, '')
    .replace(/(?<=^t|time|timestamp)[ _]?([mnuμ]s|[ _]s|secs?|seconds|millis)$/, '')
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** A shirt number such as `#7` is no comment, and nor is a spreadsheet's `#REF!`. */
export function isComment({ cells }: Row): boolean {
  return cells[0].startsWith('#') && !/^#(\d+|[A-Z/0]+[!?]|N\/A)$/.test(cells[0]);
}

/** The names in a row, if it could be the header of rows that have `width` cells. */
function namesIn(row: Row, width: number, delimiter: string): readonly string[] | undefined {
  const { cells } = row;
  // A header in a comment often has spaces between its names, whatever the rows have.
  const spaced = delimiter === ' ' || (isComment(row) && cells.length === 1);
  if (!spaced) return cells.filter(Boolean).length >= 3 ? cells : undefined;
  const words = delimiter === ' ' ? cells : cells[0].split(/\s+/);
  const names = words.filter((word) => !/^(#+|[([].*[)\]])$/.test(word));
  return names.length === width ? names : undefined;
}

/** The columns that could be meant. */
function candidates(role: Role, given: string | undefined, names: readonly string[]): number[] {
  if (given !== undefined && /^[1-9]\d*$/.test(given)) return [Number(given) - 1];
  const where = (fits: (name: string) => boolean): number[] => names.flatMap((name, at) => (fits(name) ? [at] : []));
  const exact = where((name) => name === given);
  if (exact.length > 0) return exact;
  const wanted = given === undefined ? USUAL_NAMES[role] : [plain(given)];
  return wanted.map((each) => where((name) => plain(name) === each)).find((found) => found.length > 0) ?? [];
}

function columnsBy(names: readonly string[], options: ColumnOptions): Columns {
  const [time, id, x, y] = ROLES.map((role) => {
    const found = candidates(role, options[role], names);
    if (found.length === 1) return found[0];
    const name = options[role] ?? role;
    if (found.length > 1)
      throw new Error(
        `columns ${found.map((at) => at + 1).join(' and ')} could each be "${name}"; give --${role} a number`,
      );
    const header = names.length > 0 ? `the header has ${names.slice(0, 30).join(', ')}` : 'no header fits the rows';
    throw new Error(`no column is named "${name}" (${header}); give --${role} a name, or a number from 1`);
  });
  if (new Set([time, id, x, y]).size < ROLES.length) throw new Error('time, id, x and y need four different columns');
  return { time, id, x, y };
}

export interface Layout {
  readonly columns: Columns;
  /** How many cells a row has. */
  readonly width: number;
  /** Nothing up to this line is data. */
  readonly headerLine: number;
  /** Empty without a header. */
  readonly names: readonly string[];
  /** Whether nothing but their order told time from id. */
  readonly assumed: boolean;
}

export function describeColumns({ columns, names }: Layout): string {
  const parts = ROLES.map(
    (role) => `${role} from column ${columns[role] + 1}${names[columns[role]] ? ` (${names[columns[role]]})` : ''}`,
  );
  return `${parts.join(', ')}${names.length === 0 ? '; the table has no header' : ''}`;
}

/** The columns that the flags leave go to the other roles, in the usual order. */
function inUsualOrder(options: ColumnOptions): ColumnOptions {
  const free = ['1', '2', '3', '4'].filter((column) => !ROLES.some((role) => options[role] === column));
  return Object.fromEntries(ROLES.map((role) => [role, options[role] ?? free.shift()]));
}

/** `first` is the first row that holds data. The header is the row above it that names the most columns. */
export function findLayout({ rows, delimiter }: Table, first: Row, options: ColumnOptions): Layout {
  const wanted = new Set(ROLES.flatMap((role) => [...USUAL_NAMES[role], plain(options[role] ?? role)]));
  const named = (names: readonly string[]): number => names.filter((name) => wanted.has(plain(name))).length;
  const width = first.cells.length;
  const above = rows.slice(0, rows.indexOf(first)).reverse();
  const [header] = above
    .flatMap((row) => {
      const names = namesIn(row, width, delimiter);
      return names && (named(names) > 0 || !(isComment(row) || names.some(looksNumeric)))
        ? [{ line: row.line, names }]
        : [];
    })
    .sort((a, b) => named(b.names) - named(a.names));
  if (header) {
    const { names, line } = header;
    return { columns: columnsBy(names, options), width: names.length, headerLine: line, names, assumed: false };
  }

  // Four bare columns are in the usual order, unless something above them hints at another.
  const bare = above.every(({ cells }) => named(cells) < 2);
  const inOrder = bare && first.cells.findLastIndex(Boolean) === ROLES.length - 1;
  const columns = columnsBy([], inOrder ? inUsualOrder(options) : options);
  return {
    columns,
    width,
    names: [],
    assumed: options.time === undefined && options.id === undefined,
    headerLine: above.find((row) => isComment(row) || !row.cells.some(looksNumeric))?.line ?? 0,
  };
}
