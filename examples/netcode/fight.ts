// The game: two fighters with a sword and a bow. All of its state is in the world, so a rollback takes all of it back.
import { contacts, type Entity, type Frame, type Id, op, sectorHits, type Update, type World } from 'rx-spatial';
import { filter, map, merge, type Observable, startWith } from 'rxjs';

export const PLAYERS = [0, 1];
const [FIGHTER, ARROW, WALL] = [1, 2, 4];
const [WALK, FLIGHT] = [0.1, 0.4];

/** What one player holds down in one tick. */
export interface Input {
  readonly x: number;
  readonly y: number;
  readonly attack?: 'sword' | 'bow';
}

interface Fighter {
  readonly hp: number;
}

interface Arrow {
  readonly velocity: { readonly x: number; readonly y: number };
}

export type Data = Fighter | Arrow | undefined;

export interface Hit {
  readonly tick: number;
  /** Names the attack by its player and tick, so it is the same on every timeline. */
  readonly attack: Id;
  readonly target: Id;
}

const wall = (id: string, x: number, y: number, width: number, height: number) =>
  ({ id, shape: { type: 'box', width, height }, position: { x, y }, layer: WALL, mask: ARROW }) as const;

export const LEVEL = [
  ...PLAYERS.map((id) => ({
    id,
    shape: { type: 'circle', radius: 0.5 } as const,
    position: { x: 6 * id - 3, y: 0 },
    layer: FIGHTER,
    data: { hp: 10_000 },
  })),
  wall('pillar', 0, 0, 1, 1),
  wall('west', -5, 0, 1, 9),
  wall('east', 5, 0, 1, 9),
  wall('south', 0, -4, 9, 1),
  wall('north', 0, 4, 9, 1),
];

function attackOf(frame: Frame<Data>, player: number, { attack }: Input): Update<Data>[] {
  const [origin, target] = [player, 1 - player].map((id) => (frame.get(id) as Entity).position);
  const direction = { x: target.x - origin.x, y: target.y - origin.y };
  // Math.hypot would differ between engines.
  const distance = Math.sqrt(direction.x * direction.x + direction.y * direction.y);
  if (!attack || distance === 0) return [];
  const id = `${attack} ${player} ${frame.tick + 1}`;
  if (attack === 'sword') {
    return [
      op.cast(id, { origin, direction, angle: 2, radius: 2 }, { mask: FIGHTER, exclude: player, blockedBy: WALL }),
    ];
  }
  const along = (length: number) => ({ x: (direction.x * length) / distance, y: (direction.y * length) / distance });
  const position = { x: origin.x + along(0.6).x, y: origin.y + along(0.6).y };
  const arrow = { shape: { type: 'point' }, position, layer: ARROW, mask: FIGHTER | WALL, continuous: true } as const;
  return [op.add(id, { ...arrow, data: { velocity: along(FLIGHT) } })];
}

/** The updates that follow from a frame and every player's input. */
export function updatesFor(frame: Frame<Data>, inputs: readonly Input[]): Update<Data>[] {
  const stuck = new Set(frame.contacts().flatMap(({ a, b }) => [a.id, b.id]));
  const arrows = frame.entities({ mask: ARROW }).map(({ id, position, data }) => {
    const { x, y } = (data as Arrow).velocity;
    return stuck.has(id) ? op.remove(id) : op.set(id, { position: { x: position.x + x, y: position.y + y } });
  });
  const fighters = inputs.flatMap((input, id) => {
    const fighter = frame.get(id) as Entity;
    const to = { x: fighter.position.x + WALK * input.x, y: fighter.position.y + WALK * input.y };
    const { position } = frame.moveAndSlide(fighter, to, { mask: WALL });
    return [op.set(id, { position }), ...attackOf(frame, id, input)];
  });
  return [...arrows, ...fighters];
}

/** The hits after the world's present frame. */
export function hitsIn(world: World<Data>): Observable<Hit[]> {
  const cuts$ = world.frames$.pipe(
    sectorHits(),
    map(({ tick, cast, hits }) => hits.map(({ entity }) => ({ tick, attack: cast.id, target: entity.id }))),
  );
  const shots$ = world.frames$.pipe(
    // What touches already in a restored world has been dealt with by the world that saved it.
    startWith(world.frame),
    contacts({ between: [ARROW, FIGHTER] }),
    filter((event) => event.type === 'begin' && !event.initial),
    map(({ tick, a, b }) => [{ tick, attack: a.id, target: b.id }]),
  );
  return merge(cuts$, shots$);
}

export function damageFor({ target }: Hit): Update<Data> {
  return op.edit<Fighter>(target, (fighter) => (fighter.hp -= 10));
}
