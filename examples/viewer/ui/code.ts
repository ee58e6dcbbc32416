import { el } from './dom.ts';

const TOKENS = /(\/\/.*|'[^'\n]*'|\b(?:const|export|function|return)\b|[\w]+\$|\b\w+(?=[(<]))/;

function kindOf(token: string): string {
  if (token.startsWith('//')) return 'comment';
  if (token.startsWith("'")) return 'string';
  if (token.endsWith('$')) return 'stream';
  return /^(const|export|function|return)$/.test(token) ? 'keyword' : 'call';
}

/** Shows a source file from its first function on, in colour. */
export function codeBlock(source: string): HTMLElement {
  const pieces = source.slice(source.indexOf('export function')).trimEnd().split(TOKENS);
  const code = el('code', {}, ...pieces.map((piece, index) => (index % 2 ? el('span', kindOf(piece), piece) : piece)));
  return el('pre', { tabIndex: 0 }, code);
}
