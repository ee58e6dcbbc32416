import { isNumber, isObject, messageOf, readArray, readLength, readObject } from '../../core/input/check.ts';
import { readVec } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { readBody } from '../../geometry2/shapes/placed.ts';
import { BodyWalls } from './body-walls.ts';
import { biasOf, Crowd } from './crowd.ts';
import { chooseVelocities } from './orca.ts';
import { readSettings } from './settings.ts';
import type { Agent, AvoidOptions } from './types.ts';

const AT_REST: Vec = { x: 0, y: 0 };

const isLength = (value: unknown): value is number => isNumber(value) && value >= 0;
const isVec = (value: unknown): value is Vec => isObject(value) && isNumber(value.x) && isNumber(value.y);

/**
 * The readers allocate, so only a value that fails a quick test goes to one. Errors name the field alone: the agent's
 * own name is built only for a message.
 */
function readAgent(value: unknown, crowd: Crowd, agent: number): void {
  const { position, preferredVelocity: wish, radius, maxSpeed, velocity = AT_REST } = readObject(value, '');
  const place = isVec(position) ? position : readVec(position, '.position');
  const preferred = isVec(wish) ? wish : readVec(wish, '.preferredVelocity');
  crowd.x[agent] = place.x + 0;
  crowd.y[agent] = place.y + 0;
  crowd.radius[agent] = isLength(radius) ? radius + 0 : readLength(radius, '.radius');
  crowd.maxSpeed[agent] = isLength(maxSpeed) ? maxSpeed + 0 : readLength(maxSpeed, '.maxSpeed');
  crowd.prefer(agent, preferred.x + 0, preferred.y + 0);
  crowd.bias[agent] = biasOf(agent);
  const last = isVec(velocity) ? velocity : readVec(velocity, '.velocity');
  if (maxSpeed === 0) return;
  crowd.velocityX[agent] = last.x + 0;
  crowd.velocityY[agent] = last.y + 0;
}

function readCrowd(agents: readonly unknown[]): Crowd {
  const crowd = new Crowd(agents.length);
  let agent = 0;
  try {
    for (; agent < agents.length; agent++) readAgent(agents[agent], crowd, agent);
  } catch (error) {
    const Fault = error instanceof RangeError ? RangeError : TypeError;
    throw new Fault(`agents[${agent}]${messageOf(error)}`);
  }
  return crowd;
}

/**
 * New velocities, in the agents' order, that are near their preferred ones and keep them off each other and the
 * obstacles. Move each agent by its velocity times `timeStep`, and pass that velocity back in the next call. Keep the
 * agents in the same order: an agent's index settles ties, such as who gives way.
 *
 * This is local avoidance, not path finding: an agent may stop at an obstacle that lies square across its way.
 */
export function avoid(agents: readonly Agent[], options: AvoidOptions): Vec[] {
  const crowd = readCrowd(readArray(agents, 'agents'));
  const fields = readObject(options, 'options');
  const { obstacles = [] } = fields;
  const bodies = Array.from(readArray(obstacles, 'obstacles'), (body, index) => readBody(body, `obstacles[${index}]`));
  chooseVelocities(crowd, readSettings(fields), { walls: bodies.length > 0 ? new BodyWalls(bodies) : undefined });
  const velocities = new Array<Vec>(crowd.size);
  for (let agent = 0; agent < crowd.size; agent++) velocities[agent] = { x: crowd.newX[agent], y: crowd.newY[agent] };
  crowd.release();
  return velocities;
}
