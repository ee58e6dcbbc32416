// Names a file that is plainly no session. The replay's own errors are for files that may be one.
import { filetypename } from 'magic-bytes.js';

/** How much of a file is looked at, in bytes or characters. */
export const SNIFFED = 4096;

/** Formats that can pass for text. Of other text, the first letters too often match a format by chance. */
const DOCUMENTS: Record<string, string> = {
  rtf: 'an RTF document. If a session was pasted into it, save that as plain text',
  pdf: 'a PDF document',
};

function isTable(text: string): boolean {
  const isNumber = (cell: string): boolean => /^"?[-+]?\.?\d[\d.:eE+-]*"?$/.test(cell);
  return text
    .split(/[\r\n]+/)
    .some((line) => line.split(/[,;|\s]+/).filter(isNumber).length >= 2 && !line.includes('{'));
}

/** What a file is, given its first bytes and their text. Undefined if it may be a session. */
export function kindOf(bytes: Uint8Array, text: string): string | undefined {
  const start = text.trimStart();
  if (/^\{[ \t]*"/.test(start)) return undefined;
  const [format] = filetypename(bytes);
  if (Object.hasOwn(DOCUMENTS, format)) return DOCUMENTS[format];
  if (/[^\P{Cc}\s]/u.test(text)) {
    if (format === 'zip') return 'a ZIP archive, or a document that is packed as one. Unpack a session first';
    return format ? `a file of type ${format.toUpperCase()}` : 'a binary file';
  }
  if (start.startsWith('<')) return 'XML or HTML';
  if (/^(\[\s*[[{"\d\]]|\{\s*")/.test(start))
    return 'one JSON document, where a session has a JSON object on each line';
  if (isTable(text)) return 'a table. To make a session of it, run: npm run convert -- TABLE SESSION.jsonl';
  return undefined;
}
