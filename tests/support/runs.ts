/** A fixed seed keeps runs repeatable; SEED tries another. */
export const SEED = Number(process.env.SEED ?? 1);

/** The options of a property. RUNS=10 makes it ten times as thorough. */
export const runs = (count) => ({ numRuns: count * Number(process.env.RUNS ?? 1) });
