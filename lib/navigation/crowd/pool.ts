/** Keeps working memory from one step to the next, until the collector wants it. Fresh memory is slow to touch. */
export class Pool<T extends object> {
  #kept: WeakRef<T> | undefined;

  /** Whoever takes it has it alone, until they hand it back. */
  acquire(): T | undefined {
    const value = this.#kept?.deref();
    this.#kept = undefined;
    return value;
  }

  release(value: T): void {
    this.#kept = new WeakRef(value);
  }
}
