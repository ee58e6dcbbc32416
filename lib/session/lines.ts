import { MAX_LINE_LENGTH } from '../core/input/limits.ts';

const LINE_BREAK = /\r\n?|\n/;

/** Finds the lines in the items of a session's source. Text is whole lines; bytes may be cut anywhere. */
export class LineSplitter {
  #decoder: InstanceType<typeof TextDecoder> | undefined;
  /** The start of a line whose end is in a later chunk. */
  #unfinished = '';
  #afterCarriageReturn = false;

  /** What is neither text nor bytes is passed on, for the reader to refuse with its line number. */
  split(item: unknown): unknown[] {
    if (ArrayBuffer.isView(item)) return this.#splitBytes(item as Uint8Array);
    if (typeof item !== 'string') return [item];
    const lines = item.split(LINE_BREAK);
    return lines.length > 1 && lines.at(-1) === '' ? lines.slice(0, -1) : lines;
  }

  /** The last line, if no line break follows it. */
  rest(): string[] {
    return this.#unfinished === '' ? [] : [this.#unfinished];
  }

  #splitBytes(bytes: Uint8Array): string[] {
    this.#decoder ??= new TextDecoder();
    const text = this.#decoder.decode(bytes, { stream: true });
    if (text === '') return [];
    const lines = (this.#afterCarriageReturn && text[0] === '\n' ? text.slice(1) : text).split(LINE_BREAK);
    this.#afterCarriageReturn = text.endsWith('\r');
    lines[0] = this.#unfinished + lines[0];
    // A line that is too long already goes to the reader, which refuses it.
    this.#unfinished = lines[lines.length - 1].length > MAX_LINE_LENGTH ? '' : (lines.pop() as string);
    return lines;
  }
}
