import { megabytes } from '../ui/format.ts';

/** The whole text of a session is kept, and a browser's strings end at about twice this. */
const MAX_BYTES = 250e6;

/** A session that can be opened. */
export interface Source {
  readonly name: string;
  read(): Promise<string>;
}

export function fileSource(file: File): Source {
  return {
    name: file.name,
    async read() {
      if (file.size <= MAX_BYTES) return file.text();
      throw new RangeError(`it has ${megabytes(file.size)}, and the viewer opens up to ${megabytes(MAX_BYTES)}`);
    },
  };
}

const urls = import.meta.glob<string>('../../sessions/*.jsonl', { query: '?url', import: 'default', eager: true });

export const bundled: readonly Source[] = Object.entries(urls).map(([path, url]) => ({
  name: path.slice(path.lastIndexOf('/') + 1),
  async read() {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return response.text();
  },
}));
