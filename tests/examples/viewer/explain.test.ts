import fc from 'fast-check';
import { createWorld, op, replay, sectorHits } from 'rx-spatial';
import * as solid from 'rx-spatial/3d';
import { expect, it } from 'vitest';
import { describe, isCast } from '../../../examples/viewer/replay/events.ts';
import { explain } from '../../../examples/viewer/replay/explain.ts';
import { JudgedCast } from '../../../examples/viewer/replay/judged-cast.ts';
import { plain } from '../../../examples/viewer/replay/links.ts';
import { Scenes } from '../../../examples/viewer/replay/scenes.ts';
import { loadTape } from '../../../examples/viewer/replay/tape.ts';
import { timingOf } from '../../../examples/viewer/replay/timing.ts';
import { session } from '../sessions.ts';
import { disc, fanAt, recorded } from './sessions.ts';

const WALL = 2;
const wall = (id, x, y, height) => ({
  id,
  shape: { type: 'box', width: 0.2, height },
  position: { x, y },
  layer: WALL,
});

/** Each verdict in a few words, by id. */
function verdictsOf(initial, cast, library = { createWorld }) {
  const { verdicts } = explain(new JudgedCast(library.createWorld({ initial }).step(cast), 0));
  const wordsOf = ({ kind, how, by, via, of }) =>
    how ?? [kind, ...(by ?? [via ?? of ?? []].flat()).map(({ id }) => id)].join(' ');
  return Object.fromEntries(verdicts.map(({ entity, reasons }) => [entity.id, reasons.map(wordsOf).join('; ')]));
}

it.each([
  ['a direction and an angle', { direction: { x: 1, y: 0 }, angle: Math.PI / 2 }],
  ['two edges', { from: { x: 1, y: -1 }, to: { x: 1, y: 1 } }],
])('measures a miss by a sector of %s', (_, opening) => {
  const sector = { origin: { x: 0, y: 0 }, radius: 8, innerRadius: 2, ...opening };
  const bar = {
    id: 'bar',
    shape: { type: 'segment', from: { x: 0, y: 0 }, to: { x: 10, y: 0 } },
    position: { x: 0, y: 7 },
  };
  expect(
    verdictsOf(
      [disc('far', 9.25, 0), disc('aside', 0, 2.5, 1.25), disc('close', 1, 0, 0.25), disc('both', -10, 0, 0), bar],
      op.cast('c', sector),
    ),
  ).toEqual({
    far: 'out of range by 0.75',
    aside: 'outside the angle by 15°',
    close: 'inside the inner radius by 0.75',
    both: 'out of range by 2; outside the angle by 135°',
    bar: 'out of range by 1.9, or outside the angle by 16°',
  });
});

it('measures a miss by an upright fan, a cone and a body', () => {
  const ball = (id, x, y, z) => ({ id, shape: { type: 'sphere', radius: 0.5 }, position: { x, y, z } });
  const origin = { x: 0, y: 0, z: 0 };
  const balls = [ball('high', 3, 2, 0), ball('low', 3, -3, 0), ball('left', 0, 0, -1)];
  const fan = { origin, radius: 4, height: 2, from: { x: 1, y: 0, z: 1 }, to: { x: 1, y: 0, z: -1 } };
  expect(verdictsOf(balls, solid.op.cast('c', fan), solid)).toEqual({
    high: 'above the fan by 0.5',
    low: 'below the fan by 1.5',
    left: 'outside the angle by 15°',
  });
  const cone = { origin, radius: 4, direction: { x: 1, y: 0, z: 0 }, angle: Math.PI / 3 };
  expect(verdictsOf(balls, solid.op.cast('c', cone), solid).left).toBe('outside the angle by 30°');
  const slam = { shape: { type: 'sphere', radius: 1 }, position: { x: 3, y: 0, z: 0 } };
  expect(verdictsOf(balls, solid.op.cast('c', slam), solid).high).toBe('clear of the body by 0.5');
});

it('explains meshes and heightfields, as cover and as targets', () => {
  const initial = [
    { id: 'ball', shape: { type: 'sphere', radius: 0.5 }, position: { x: 3, y: 0, z: 0 } },
    {
      id: 'sail',
      shape: { type: 'mesh', positions: [0, -1, -1, 0, -1, 1, 0, 1, 0] },
      position: { x: 2, y: 0, z: 0 },
      layer: WALL,
    },
    {
      id: 'ground',
      shape: { type: 'heightfield', columns: 2, rows: 2, cellSize: 8, heights: [0, 0, 0, 0] },
      position: { x: -4, y: -5, z: -4 },
    },
  ];
  const origin = { x: 0, y: 0, z: 0 };
  const blast = { origin, radius: 4, direction: { x: 1, y: 0, z: 0 }, angle: 2 * Math.PI };
  const bomb = { shape: { type: 'sphere', radius: 4 }, position: origin };
  const verdicts = [blast, bomb].map((area) =>
    verdictsOf(initial, solid.op.cast('c', area, { mask: 1, blockedBy: WALL }), solid),
  );
  expect(verdicts).toEqual([
    { ball: 'hidden sail', sail: 'layer', ground: 'out of range by 1' },
    { ball: 'hidden sail', sail: 'layer', ground: 'clear of the body by 1' },
  ]);
});

it('names the walls that hide a target, alone or together', () => {
  const initial = [
    wall('upper', 3, -1, 2),
    wall('lower', 4, 1, 2),
    wall('idle', 1, 3, 1),
    wall('spared', 2, 0, 1),
    disc('behind both', 8, 0),
    disc('behind one', 8, 2),
  ];
  expect(
    verdictsOf(initial, op.cast('c', fanAt(0, 0, 10), { mask: 1, blockedBy: WALL, exclude: 'spared' })),
  ).toMatchObject({
    'behind both': 'hidden upper lower',
    'behind one': 'hidden lower',
    upper: 'layer',
    spared: 'excluded; layer',
  });
});

it('explains families: the anchor, exclude, oncePerRoot and a shield', () => {
  const part = (id, to, x, y, more) => ({ id, shape: disc().shape, attach: { to, position: { x, y } }, ...more });
  const initial = [
    disc('hero', 0, 0),
    part('sword', 'hero', 1, 0),
    part('buckler', 'hero', 2, 0, { layer: WALL }),
    disc('ally', 5, -2),
    part('banner', 'ally', 1, 0),
    disc('orc', 6, 0),
    part('head', 'orc', 1, 0),
    part('shield', 'orc', 0, 2, { layer: WALL }),
    part('tail', 'orc', 3, 3),
  ];
  const options = { anchor: 'sword', exclude: 'ally', mask: 1, blockedBy: WALL, oncePerRoot: true };
  const beam = { shape: { type: 'box', width: 20, height: 10 }, position: { x: 0, y: 0 } };
  for (const area of [fanAt(0, 0, 10), beam]) {
    expect(verdictsOf(initial, op.cast('c', area, options))).toEqual({
      hero: 'family',
      sword: 'anchor',
      buckler: 'family',
      ally: 'excluded',
      banner: 'excluded ally',
      orc: 'hit',
      head: 'repeat orc',
      shield: 'layer',
      tail: 'hidden shield',
    });
  }
});

it('gives reasons that are true: without what they name, the target is hit', () => {
  const small = fc.integer({ min: -5, max: 5 });
  const thing = fc.record({ x: small, y: small, size: fc.integer({ min: 1, max: 4 }), isWall: fc.boolean() });
  const casts = fc.record({ angle: fc.constantFrom(0, 1, 4), cover: fc.constantFrom('any', 'center') });
  fc.assert(
    fc.property(fc.array(thing, { minLength: 4, maxLength: 9 }), casts, (things, { angle, cover }) => {
      const initial = things.map(({ x, y, size, isWall }, id) =>
        isWall ? wall(id, x, y, size) : disc(id, x, y, size / 4),
      );
      const castOf = (more) =>
        op.cast('c', { ...fanAt(-3, 0.5, 7), angle, ...more }, { mask: 1, blockedBy: WALL, cover });
      const reaches = (target, walls, more) =>
        createWorld({ initial: [target, ...walls] }).frame.hits(castOf(more)).hits.length > 0;
      const judged = new JudgedCast(createWorld({ initial }).step(castOf()), 0);
      const { verdicts } = explain(judged);
      const hit = verdicts.filter(({ reasons }) => reasons[0].kind === 'hit').map(({ entity }) => entity.id);
      expect(hit.toSorted()).toEqual(judged.result.hits.map(({ entity }) => entity.id).toSorted());
      for (const { entity, reasons } of verdicts.filter(({ entity }) => entity.layer === 1)) {
        const [{ kind, by, how }] = reasons;
        expect(reaches(entity, [])).toBe(kind !== 'outside');
        if (kind === 'hidden') {
          expect(reaches(entity, by)).toBe(false);
          for (const index of by.keys()) expect(reaches(entity, by.toSpliced(index, 1))).toBe(true);
        }
        const [, lack] = (reasons.length === 1 && how?.match(/^outside the angle by ([^°]+)°$/)) || [];
        if (!(lack > 1e-6)) continue;
        const widened = (share) => ({ angle: Math.min(angle + (share * lack * Math.PI) / 90, 2 * Math.PI) });
        expect([0.99, 1.01].map((share) => reaches(entity, [], widened(share)))).toEqual([false, true]);
      }
    }),
    { numRuns: 40 },
  );
});

it('judges a rewound cast as a straight replay does, from whichever keyframe', async () => {
  const crowd = Array.from({ length: 30 }, (_, id) => id);
  const lines = recorded(
    150,
    (tick) => [
      ...crowd.map((id) => op.put(id, disc(id, 6 * Math.sin(id + tick / 7), 6 * Math.cos(id * id + tick / 9)))),
      op.cast('c', fanAt(0, 0, 5), { at: tick - (tick % 23) + 0.5 }),
    ],
    { history: 20 },
  );
  const expected = [];
  replay(lines)
    .pipe(sectorHits())
    .subscribe(({ tick, at, hits }) => (expected[tick] = { at, hits }));
  const tape = await loadTape(lines.join('\n'));
  expect(tape.keyframes.length).toBeGreaterThan(2);
  const scenes = new Scenes(tape);
  for (const event of tape.events.all
    .filter(isCast)
    .filter(({ tick }) => tick % 4 === 0)
    .toReversed()) {
    expect(scenes.focus(event).explanation.result).toMatchObject(expected[event.tick]);
    for (const { result } of scenes.at(event.tick).traces) expect(result).toMatchObject(expected[result.tick]);
  }
});

it("finds a cast's caster by its anchor, its id, what it excludes, or its origin", async () => {
  const casts = [
    op.cast('a', fanAt(0, 0, 0), { anchor: 'tower-1' }),
    op.cast('tower-12:fan', fanAt(9, 9, 1)),
    op.cast('7/shot', fanAt(9, 9, 1)),
    op.cast('b', fanAt(5, 0, 0), { exclude: 'aura', mask: 0 }),
    op.cast('c', fanAt(5, 0, 0), { mask: 0 }),
    op.cast(7, fanAt(9, 9, 1)),
  ];
  const initial = [disc('tower-1', 0, 0), disc('tower-12', 5, 0), disc(7, -5, 0), disc('aura', 5, 0.25)];
  const { events } = await loadTape(recorded(1, () => casts, { initial }).join('\n'));
  expect(events.all.filter(isCast).map((event) => [plain(describe(event)), event.caster?.id])).toEqual([
    ['a by tower-1', 'tower-1'],
    ['tower-12:fan', 'tower-12'],
    ['7/shot', 7],
    ['b from aura', 'aura'],
    ['c from tower-12', 'tower-12'],
    ['7', undefined],
  ]);
});

it('says what tick a cast asked for, and why it got another', async () => {
  const timingsOf = async (text) => {
    const tape = await loadTape(text);
    return tape.events.all.filter(isCast).map((event) => timingOf(event, tape).replace(/^Cast at tick \d+, and /, ''));
  };
  const castsAt = (...ticks) => ticks.map((at) => op.cast('c', fanAt(0, 0, 1), { at }));
  const updates = { 2: castsAt(-5), 9: castsAt(undefined, 7.5, 5, 2, 12, -Infinity) };
  const lines = recorded(9, (tick) => updates[tick] ?? [], { history: 4 });
  expect(await timingsOf(lines.join('\n'))).toEqual([
    expect.stringMatching(/It asked for tick -5, and was clamped: the world had not begun/),
    'not rewound.',
    'judged at tick 7.5.',
    'judged at tick 5.',
    "judged at tick 5. It asked for tick 2, and was clamped: the world's history is 4.",
    'not rewound. It asked for tick 12, and was clamped: that was still to come.',
    'judged at tick 5.',
  ]);
  expect(await timingsOf(session({ history: 2 }, [castsAt(-1), [], castsAt(1)]))).toEqual([
    expect.stringMatching(/judged at tick 0. .* the live verdict may have differed/),
    expect.stringMatching(/judged at tick 1. .* may have been clamped/),
  ]);
});
