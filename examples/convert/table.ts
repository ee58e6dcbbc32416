// From a file to rows of cells.
import { readFile, stat } from 'node:fs/promises';
import { parse } from 'csv-parse/sync';
import { looksNumeric } from './cells.ts';

export interface Row {
  /** Counted from 1. */
  readonly line: number;
  readonly cells: readonly string[];
}

export interface Table {
  /** A space stands for any run of spaces and tabs. */
  readonly delimiter: string;
  /** Blank rows are left out. */
  readonly rows: readonly Row[];
}

export interface TableOptions {
  readonly delimiter?: string;
  readonly encoding?: string;
}

/** Rows come in any order, so the table is held whole. */
const MAX_BYTES = 200_000_000;
/** A tie goes to the earlier, since a cell is likelier to hold a space or a comma than a tab. */
const DELIMITERS = ['\t', ';', '|', ',', ' '];
const NAMED_DELIMITERS = new Map([
  ['tab', '\t'],
  ['\\t', '\t'],
  ['space', ' '],
]);
/** By a file's first two bytes. */
const MARKED_ENCODINGS = new Map([
  ['fffe', 'utf-16le'],
  ['feff', 'utf-16be'],
]);
const SAMPLE_LINES = 500;

function rowsOf(text: string, delimiter: string, lines?: number): Row[] {
  const rows: Row[] = [];
  const spaced = delimiter === ' ';
  parse(text, {
    delimiter: spaced ? [' ', '\t'] : delimiter,
    record_delimiter: '\n',
    ltrim: !spaced,
    relax_column_count: true,
    relax_quotes: true,
    to_line: lines,
    on_record: (record: string[], context) => {
      const cells = record.map((cell) => cell.trim());
      if (cells.some(Boolean)) rows.push({ line: context.lines, cells: spaced ? cells.filter(Boolean) : cells });
      return null;
    },
  });
  return rows;
}

/** How many of the first lines look like data when split at a delimiter. */
function fitOf(text: string, delimiter: string): number {
  try {
    const rows = rowsOf(text, delimiter, SAMPLE_LINES);
    return rows.filter(({ cells }) => cells.length >= 4 && cells.filter(looksNumeric).length >= 2).length;
  } catch {
    return 0;
  }
}

function findDelimiter(text: string): string {
  const fits = DELIMITERS.map((delimiter) => fitOf(text, delimiter));
  const best = Math.max(...fits);
  // A title can look like data when split at its spaces, so a near tie is a tie.
  if (best > 0) return DELIMITERS[fits.findIndex((fit) => 2 * fit >= best)];
  throw new Error(
    'no rows of time, id, x and y were found, between commas, semicolons, tabs or spaces; check its quotes, or give --delimiter',
  );
}

export async function readTable(path: string, options: TableOptions): Promise<Table> {
  if ((await stat(path)).size > MAX_BYTES) throw new Error(`it is over ${MAX_BYTES / 1e6} MB; split it by time`);
  const bytes = await readFile(path);
  const { encoding = MARKED_ENCODINGS.get(bytes.toString('hex', 0, 2)) ?? 'utf-8' } = options;
  const text = new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, '\n');
  if (text.includes('\0')) throw new Error(`it is not ${encoding} text; save it as CSV, or give --encoding`);
  const delimiter = options.delimiter
    ? (NAMED_DELIMITERS.get(options.delimiter) ?? options.delimiter)
    : findDelimiter(text);
  return { delimiter, rows: rowsOf(text, delimiter) };
}
