// Walks agents with any implementation of `avoid`, and measures them without the library's help.

/** A literal, since Node 20 gives each object made by a spread a hidden class of its own, and reads those slowly. */
export function agentOf({ position, goal }, { radius = 0.5, maxSpeed = 1 } = {}) {
  return { position, goal, radius, maxSpeed, velocity: { x: 0, y: 0 }, preferredVelocity: { x: 0, y: 0 } };
}

/** Straight at the goal at `speed`, and no farther than the goal in one unit of time. */
export function toward({ position, goal = position }, speed = 1) {
  const x = goal.x - position.x;
  const y = goal.y - position.y;
  const scale = Math.min(1, speed / Math.sqrt(x * x + y * y));
  return { x: x * scale, y: y * scale };
}

export const between = (a, b) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

/** The deepest overlap of any two discs, or 0. */
export function deepestOverlap(agents) {
  const sorted = agents.toSorted((a, b) => a.position.x - b.position.x);
  const widest = 2 * agents.reduce((most, { radius }) => Math.max(most, radius), 0);
  let deepest = 0;
  for (const [index, a] of sorted.entries()) {
    for (let next = index + 1; next < sorted.length && sorted[next].position.x - a.position.x < widest; next++) {
      const b = sorted[next];
      deepest = Math.max(deepest, a.radius + b.radius - between(a.position, b.position));
    }
  }
  return deepest;
}

/** Gives each agent the velocity that `avoid` chooses, and moves it. */
export function advance(avoid, agents, options, prefer = (agent) => toward(agent)) {
  for (const agent of agents) agent.preferredVelocity = prefer(agent);
  const velocities = avoid(agents, options);
  for (let index = 0; index < agents.length; index++) {
    const agent = agents[index];
    const velocity = velocities[index];
    const { x, y } = agent.position;
    agent.velocity = velocity;
    agent.position = { x: x + velocity.x * options.timeStep, y: y + velocity.y * options.timeStep };
  }
}

/** Walks until all are `within` of their goals at once. `steps` is Infinity if that takes more than `limit`. */
export function walk(avoid, agents, options, { limit, within, prefer }) {
  let overlap = 0;
  for (let steps = 1; steps <= limit; steps++) {
    advance(avoid, agents, options, prefer);
    overlap = Math.max(overlap, deepestOverlap(agents));
    if (agents.every(({ position, goal = position }) => between(position, goal) <= within)) return { steps, overlap };
  }
  return { steps: Infinity, overlap };
}
