import { messageOf } from '../core/input/check.ts';

/** The error, with the place in the map or its files put before its message. */
export function located(place: string, error: unknown): Error {
  return new Error(`${place}: ${messageOf(error)}`, { cause: error });
}

export async function within<T>(place: string, work: () => T | PromiseLike<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw located(place, error);
  }
}
