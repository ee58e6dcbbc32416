/** The text of a session without hashes, from its header's fields and each tick's updates. */
export const session = (header, ticks = []) =>
  [
    { format: 'rx-spatial-session', version: 1, ...header },
    ...ticks.map((updates, index) => ({ tick: index + 1, updates })),
  ]
    .map((line) => JSON.stringify(line))
    .join('\n');

/** A session with a line of output a tick, both about `width` characters long. */
export function chatter(ticks, width) {
  const sector = { origin: { x: 0, y: 0 }, direction: { x: 1, y: 0 }, angle: 1, radius: 1 };
  return session({}, Array(ticks).fill([{ op: 'cast', id: 'c'.repeat(width), sector }]));
}
