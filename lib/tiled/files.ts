// Finds and parses the files of a map.
import { describe, type Fields, isObject, refuse } from '../core/input/check.ts';
import { within } from './errors.ts';
import type { TiledOptions } from './types.ts';
import { fromXml } from './xml.ts';

/** For each kind of file, a field that it always has. Old JSON files do not say their `type`. */
const TELLTALES = { map: 'layers', tileset: 'tilewidth', template: 'object' } as const;

/** A URL's scheme and host, a drive, or a leading slash. */
const ROOT = /^(?:[a-z][\w+.-]*:(?:\/\/[^/]*)?)?[/\\]+/i;

/** The path of `source`, as named in the file at `base`, which may be a URL or a Windows path. */
export function resolvePath(base: string, source: unknown): string {
  if (typeof source !== 'string') refuse('the path of a file', 'a string', source);
  if (ROOT.test(source)) return source;
  const root = ROOT.exec(base)?.[0] ?? '';
  const rest = base.slice(root.length);
  const parts = (root.includes('//') ? rest.replace(/[?#].*/, '') : rest).split(/[/\\]/).slice(0, -1);
  for (const part of source.split(/[/\\]/)) {
    const last = parts.at(-1);
    if (part === '..' && last !== undefined && last !== '..' && last !== '.') parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return root + parts.join('/');
}

function parse(content: unknown, kind: keyof typeof TELLTALES): Fields {
  if (typeof content !== 'string') refuse('what read gives', 'the text of the file', content);
  // This takes off a byte order mark too.
  const text = content.trimStart();
  if (!/^[<{]/.test(text))
    throw new Error(`it is neither XML nor JSON: it ${text ? `starts ${describe(text.slice(0, 20))}` : 'is empty'}`);
  const fields: unknown = text[0] === '<' ? fromXml(text) : JSON.parse(text);
  const { type = kind, [TELLTALES[kind]]: telltale } = isObject(fields) ? fields : {};
  if (type !== kind) throw new Error(`it is no Tiled ${kind}: its type is ${describe(type)}`);
  if (telltale === undefined) throw new Error(`it is no Tiled ${kind}: it has no ${TELLTALES[kind]}`);
  return fields as Fields;
}

/** Gives a file in the form of Tiled's JSON. */
export type Open = (path: string, kind: keyof typeof TELLTALES) => Promise<Fields>;

/** Each file is read once, however many objects name it. */
export function opener(read: TiledOptions['read']): Open {
  const files = new Map<string, Promise<Fields>>();
  return (path, kind) => {
    const name = `${kind} ${JSON.stringify(path)}`;
    const file = files.get(name) ?? within(`cannot read the ${name}`, async () => parse(await read(path), kind));
    files.set(name, file);
    return file;
  };
}
