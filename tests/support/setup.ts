import fc from 'fast-check';

// A fixed seed keeps runs repeatable; SEED tries another.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1) });
