/** The exact test, which the host supplies. */
export declare function touchesExactly(a: i32, b: i32): bool;
