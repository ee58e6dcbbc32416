/** What to import for each dimension, for messages. */
export const ENTRY_POINTS = { 2: 'rx-spatial', 3: 'rx-spatial/3d' } as const;
