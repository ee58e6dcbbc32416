// From rows of cells to "this id was here at this time".
import type { Id, Vec } from 'rx-spatial';
import { messageOf } from '../shared/terminal.ts';
import { type DecimalMark, idIn, isMissing, looksNumeric, notationOf, numberIn, timeIn } from './cells.ts';
import { type ColumnOptions, type Columns, describeColumns, findLayout, isComment, type Layout } from './columns.ts';
import { unwrapClock } from './midnight.ts';
import type { Row, Table } from './table.ts';

export interface Sample {
  readonly line: number;
  readonly time: number;
  readonly id: Id;
  readonly position: Vec;
}

export interface SampleOptions extends ColumnOptions {
  readonly decimal?: string;
  readonly start?: string;
}

export interface Samples {
  readonly samples: readonly Sample[];
  /** The lines of the rows among the data that have no position: notes, and lost tracks. */
  readonly skipped: readonly number[];
  readonly layout: Layout;
  /** The rows above the data. */
  readonly preamble: readonly Row[];
  /** Whether the times were clock times or timestamps, and so are seconds. */
  readonly inSeconds: boolean;
  /** The first line whose clock time was taken to be of the next day. */
  readonly midnightLine?: number;
}

/** The most that a coordinate may be. */
const MAX_COORDINATE = 1e15;

function fault({ line }: Row, cause: string): Error {
  return new Error(`line ${line}: ${cause}`);
}

function quoted(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}...` : text);
}

/** A time, or a number with either decimal mark. */
function isValue(text: string): boolean {
  return looksNumeric(text) || !Number.isNaN(timeIn(text, '.'));
}

/** The first row with a time, an x and a y; failing that, with two of them, so that its fault is told. */
function firstDataRow(rows: readonly Row[]): Row | undefined {
  const holds = (count: number) => (row: Row) =>
    !isComment(row) && row.cells.length >= 4 && row.cells.filter(isValue).length >= count;
  return rows.find(holds(3)) ?? rows.find(holds(2));
}

/** The first number that reads only one way decides for all. `1,234` reads both ways. */
function findDecimalMark(rows: readonly Row[], { time, x, y }: Columns, delimiter: string): DecimalMark {
  let doubt: Error | undefined;
  for (const row of rows) {
    for (const text of [time, x, y].map((column) => row.cells[column] ?? '')) {
      const [withPoint, withComma] = [numberIn(text, '.'), numberIn(text, ',')];
      if (Number.isNaN(withPoint) !== Number.isNaN(withComma)) return Number.isNaN(withComma) ? '.' : ',';
      if (Object.is(withPoint, withComma) || (text.includes('.') && delimiter !== ';')) continue;
      doubt ??= fault(row, `${quoted(text)} could be ${withPoint} or ${withComma}; give --decimal . or --decimal ,`);
    }
  }
  if (doubt) throw doubt;
  return '.';
}

function sampleOf(row: Row, columns: Columns, mark: DecimalMark): Sample {
  const read = (role: 'time' | 'x' | 'y'): number => {
    const text = row.cells[columns[role]];
    const value = role === 'time' ? timeIn(text, mark) : numberIn(text, mark);
    if (role === 'time' ? Number.isFinite(value) : Math.abs(value) <= MAX_COORDINATE) return value;
    const expected = role === 'time' ? 'a number, h:mm:ss or an ISO 8601 timestamp' : 'a number within ±1e15';
    const hint = looksNumeric(text) && Number.isNaN(value) ? ` (the decimal mark is "${mark}"; see --decimal)` : '';
    throw fault(row, `${role} must be ${expected}, not ${quoted(text)}${hint}`);
  };
  const id = row.cells[columns.id];
  if (id === '') throw fault(row, 'the id is empty');
  if (id.includes('\ufffd'))
    throw fault(row, `the id ${quoted(id)} is not UTF-8; give --encoding, such as windows-1252`);
  return { line: row.line, time: read('time'), id: idIn(id, mark), position: { x: read('x'), y: read('y') } };
}

/** A cell too many or too few would shift the others into the wrong columns. */
function checkWidth(row: Row, columns: Columns, width: number, delimiter: string): void {
  const { cells } = row;
  const least = Math.max(delimiter === ' ' ? width : 0, ...Object.values(columns).map((column) => column + 1));
  if (cells.length < least) throw fault(row, `it has only ${cells.length} of ${least} cells`);
  if (cells.slice(width).some(Boolean)) {
    throw fault(row, `it has ${cells.length} cells, not ${width}; put a cell that holds the delimiter in quotes`);
  }
}

/** A time without a date would sort decades before those with one. */
function notationsOf(data: readonly Row[], { time }: Columns): Set<ReturnType<typeof notationOf>> {
  const notations = new Set<ReturnType<typeof notationOf>>();
  for (const row of data) {
    notations.add(notationOf(row.cells[time]));
    if (notations.has('timestamp') && notations.size > 1)
      throw fault(row, 'some times have a date, and some have none');
  }
  return notations;
}

function samplesIn({ rows, delimiter }: Table, layout: Layout, decimal?: DecimalMark, start?: string): Samples {
  const { columns, width, headerLine } = layout;
  const data: Row[] = [];
  const skipped: number[] = [];
  for (const row of rows) {
    if (row.line <= headerLine) continue;
    const [time, x, y] = [columns.time, columns.x, columns.y].map((column) => row.cells[column] ?? '');
    const isNote = isComment(row) || ![time, x, y].some(isValue);
    const isLost = row.cells.length > Math.max(columns.x, columns.y) && isMissing(x) && isMissing(y);
    if (isNote || isLost) skipped.push(row.line);
    else data.push(row);
  }
  if (data.length === 0) throw new Error('no row has a position; check --x and --y');
  for (const row of data) checkWidth(row, columns, width, delimiter);
  const mark = decimal ?? findDecimalMark(data, columns, delimiter);
  const written = data.map((row) => sampleOf(row, columns, mark));
  const notations = notationsOf(data, columns);
  const isClock = notations.has('h:mm:ss') || notations.has('m:ss');
  const { samples, line } = isClock ? unwrapClock(written, notations.has('h:mm:ss'), start) : { samples: written };
  const preamble = rows.slice(0, rows.indexOf(data[0]));
  return { samples, skipped, layout, preamble, inSeconds: isClock || notations.has('timestamp'), midnightLine: line };
}

/** A fault is often a column taken for another, so its message says which were taken. */
export function withColumns<T>(layout: Layout, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new Error(`${messageOf(error)}. Took ${describeColumns(layout)}`);
  }
}

export function readSamples(table: Table, options: SampleOptions): Samples {
  const { decimal, start } = options;
  if (decimal !== undefined && decimal !== '.' && decimal !== ',') throw new Error('--decimal must be "." or ","');
  if (start !== undefined && !notationOf(start).includes(':'))
    throw new Error('--start must be a clock time, such as 22:30');
  const first = firstDataRow(table.rows);
  if (!first) throw new Error('it has no rows of time, id, x and y');
  const layout = findLayout(table, first, options);
  return withColumns(layout, () => samplesIn(table, layout, decimal, start));
}
