import { megabytes } from '../ui/format.ts';
import { kindOf, SNIFFED } from './file-kind.ts';

/** The whole text of a session is kept, and a browser's strings end at about twice this. */
const MAX_BYTES = 250e6;
const LIMIT = `the viewer opens up to ${megabytes(MAX_BYTES)}`;

/** Windows PowerShell writes redirected output as UTF-16. */
const BYTE_ORDER_MARKS: Record<string, string> = { '255,254': 'utf-16le', '254,255': 'utf-16be' };

export interface Contents {
  readonly text: string;
  /** Why the text may stop short. */
  readonly fault?: string | undefined;
}

/** A session that can be opened. */
export interface Source {
  readonly name: string;
  read(): Promise<Contents>;
}

const startOf = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.slice(0, SNIFFED).arrayBuffer());

/** Keeps what comes before any damage, as the replay does. */
async function gunzip(packed: Blob): Promise<{ blob: Blob; fault?: string }> {
  const reader = packed.stream().pipeThrough(new DecompressionStream('gzip')).getReader();
  const chunks: BlobPart[] = [];
  for (let size = 0; size <= MAX_BYTES; ) {
    const read = await reader.read().catch(() => undefined);
    if (!read) return { blob: new Blob(chunks), fault: 'the gzip file is cut off or damaged' };
    if (read.done) return { blob: new Blob(chunks) };
    chunks.push(read.value);
    size += read.value.length;
  }
  await reader.cancel();
  throw new RangeError(`it is too large once unpacked: ${LIMIT}`);
}

/** A file's text. It rejects, naming what the file is, if that is plainly no session. */
export async function contentsOf(file: Blob): Promise<Contents> {
  if (file.size > MAX_BYTES) throw new RangeError(`it has ${megabytes(file.size)}, and ${LIMIT}`);
  const [first, second] = await startOf(file);
  const { blob, fault } = first === 0x1f && second === 0x8b ? await gunzip(file) : { blob: file, fault: undefined };
  const start = await startOf(blob);
  if (fault && start.length === 0) throw new Error(fault);
  const encoding = BYTE_ORDER_MARKS[start.subarray(0, 2).join()] ?? 'utf-8';
  const kind = kindOf(start, new TextDecoder(encoding).decode(start));
  if (kind) throw new TypeError(`it is not a session, but ${kind}.`);
  return { text: new TextDecoder(encoding).decode(await blob.arrayBuffer()), fault };
}

/** It is read once: a browser refuses to read a file again that has since changed, as one being recorded does. */
export function fileSource(file: File): Source {
  let contents: Promise<Contents> | undefined;
  return { name: file.name, read: () => (contents ??= contentsOf(file)) };
}

const urls = import.meta.glob<string>('../../sessions/*.jsonl', { query: '?url', import: 'default', eager: true });

const bundled: readonly Source[] = Object.entries(urls).map(([path, url]) => ({
  name: path.slice(path.lastIndexOf('/') + 1),
  async read() {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return { text: await response.text() };
  },
}));

/** The sessions on offer, which last as long as the page: the user's own, latest first, and then the bundled ones. */
export class Shelf {
  /** By the names that they are listed under, which differ. */
  sources: ReadonlyMap<string, Source> = new Map(bundled.map((source) => [source.name, source]));
  current: Source = bundled[0];
  /** The tick at which each was left. */
  readonly ticks = new Map<Source, number>();

  open(source: Source): void {
    this.current = source;
    if ([...this.sources.values()].includes(source)) return;
    let name = source.name;
    for (let copy = 2; this.sources.has(name); copy++) name = `${source.name} (${copy})`;
    this.sources = new Map([[name, source], ...this.sources]);
  }
}
