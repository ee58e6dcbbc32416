import { createWorld, moveCharacter } from 'rx-spatial';
import * as solid from 'rx-spatial/3d';
import { describe, expect, it } from 'vitest';
import { body, box, circle, polygon, toward, vec } from '../../support/geometry.ts';
import { runs, SEED } from '../../support/runs.ts';
import { messyFloor } from '../geometry3/surface/meshes.ts';
import { game, KITS, rect, SOLID } from './levels.ts';

const near = (value) => expect.closeTo(value, 7);
const repeat = (count, act) => Array.from({ length: count }, (_, index) => act(index + 1));
const floor = rect(-40, -2, 40, 0);
const ramp = (rise) => [
  [0, 0],
  [10, 0],
  [10, rise],
];
const stairs = (rise, tread) =>
  Object.fromEntries(repeat(6, (step) => [`step ${step}`, rect(step * tread, 0, 20, step * rise)]));

describe.each(KITS)('%s', (_, kit) => {
  const landed = (outlines, [x, y], options) => {
    const play = game(kit, outlines, [x, y + 0.75], options);
    return { ...play, start: play.move([0, -2]) };
  };

  it('flies to exactly where it is sent, lands, and jumps off', () => {
    const { move } = game(kit, { floor }, [0.1, 5]);
    expect(move([0.2, -1])).toMatchObject({ x: 0.1 + 0.2, y: 4, on: undefined, hits: [], crushed: false });
    const landing = move([3, -9]);
    expect(landing).toMatchObject({
      x: near(3.3),
      y: near(0),
      on: 'floor',
      ground: { normal: { x: near(0), y: near(1) } },
    });
    expect(landing.hits.map(({ entity }) => entity.id)).toEqual(['floor']);
    expect(move([1, 0])).toMatchObject({ x: near(4.3), on: 'floor' });
    expect(move([0, 0.01], {}, { snapDistance: 1 })).toMatchObject({ y: near(0.01), on: undefined });
  });

  it('stands still on 45 degrees, and keeps its pace and its footing up and down', () => {
    const { move, start } = landed({ floor, ramp: ramp(10), top: rect(10, 0, 30, 10) }, [5, 5.3], {
      snapDistance: 0.5,
    });
    for (const { position } of repeat(5, () => move([0, -3]))) expect(position).toEqual(start.position);
    for (const [pace, count] of [
      [0.3, 30],
      [-0.3, 60],
    ]) {
      const { x } = move([0, -0.01]);
      for (const [tick, step] of repeat(count, () => move([pace, -0.01])).entries()) {
        expect(step).toMatchObject({ x: near(x + (tick + 1) * pace), on: expect.any(String) });
      }
    }
    expect(move([0, 0]).y).toEqual(near(0));
  });

  it('is not launched by the crest of a ramp', () => {
    const { move } = landed({ ramp: ramp(10), top: rect(10, 0, 30, 10) }, [8, 8.3]);
    expect(move([6, -0.001])).toMatchObject({ x: near(14), y: near(10), on: 'top' });
  });

  it('cannot walk or step up a steeper slope, and slides down it', () => {
    const outlines = { floor, ramp: ramp(12) };
    const { move } = landed(outlines, [-2, 0], { stepHeight: 0.4 });
    expect(repeat(20, () => move([0.3, -0.1])).at(-1)).toMatchObject({ y: near(0), on: 'floor' });
    const sliding = game(kit, outlines, [5, 7]);
    const slide = repeat(30, () => sliding.move([0.2, -1]));
    expect([slide[3].on, slide[29].on, slide[29].y]).toEqual([undefined, 'floor', near(0)]);
    expect(landed(outlines, [5, 6.5], { maxSlope: 1 }).start).toMatchObject({ x: near(5), on: 'ramp' });
  });

  it.each([0.02, 0.25, 1.3])('walks up and down stairs at a pace of %d', (pace) => {
    const { move, inside } = landed({ floor, ...stairs(0.3, 0.4) }, [-0.5, 0], { stepHeight: 0.3, snapDistance: 1.3 });
    const count = Math.ceil(4 / pace);
    for (const sign of [1, -1]) {
      const { x } = move([0, -0.001]);
      for (let tick = 1; tick <= count; tick++) {
        expect(move([sign * pace, -0.001])).toMatchObject({ x: near(x + sign * tick * pace), on: expect.any(String) });
      }
      expect([move([0, 0]).y, inside()]).toEqual([near(sign > 0 ? 1.8 : 0), []]);
    }
  });

  it.each([0.05, 0.6, 3])('takes no step that is too high, under a low roof or in the air, at a pace of %d', (pace) => {
    const blocked = (play) => repeat(30, () => play.move([pace, -0.001])).at(-1).x < 1;
    expect(blocked(landed({ floor, step: rect(1, 0, 200, 0.41) }, [0, 0], { stepHeight: 0.4 }))).toBe(true);
    const roofed = { floor, step: rect(1, 0, 200, 0.4), roof: rect(-5, 2.2, 200, 3) };
    expect(blocked(game(kit, roofed, [0, 0], { stepHeight: 0.4 }))).toBe(true);
    const airborne = game(kit, { step: rect(0.51, 0, 200, 5.35) }, [0, 5], { stepHeight: 0.4 });
    expect(airborne.move([pace, -0.001]).x).toBeLessThan(0.04);
  });

  it('snaps no farther than it is told, and only from the ground', () => {
    const outlines = { floor, shelf: rect(-9, 0, 0, 1) };
    expect(landed(outlines, [-1, 1], { snapDistance: 1 }).move([3, 0])).toMatchObject({ y: near(0), on: 'floor' });
    expect(landed(outlines, [-1, 1], { snapDistance: 0.9 }).move([3, 0])).toMatchObject({ y: near(1), on: undefined });
    expect(game(kit, outlines, [3, 0.5], { snapDistance: 1 }).move([1, -0.1]).on).toBeUndefined();
  });

  it('passes a one-way ledge from below and from the side, stands on it, and drops through', () => {
    const { move } = landed({ floor, ledge: rect(2, 1, 6, 1.5) }, [0, 0]);
    expect(move([4, -0.1])).toMatchObject({ x: near(4), on: 'floor' });
    expect([move([0, 0.9]).y, move([0, -5]).on]).toEqual([near(0.9), 'floor']);
    expect([move([0, 3]).y, move([0, -50]).y, move([1, -1]).on]).toEqual([near(3), near(1.5), 'ledge']);
    expect([move([0, -0.6], {}, { mask: SOLID }).on, move([0, -5]).on]).toEqual([undefined, 'floor']);
  });

  it.each(['lift', 'ledge'])('is carried by a %s in any direction, and moves on it', (id) => {
    const { move } = landed({ [id]: rect(-3, -1, 3, 0) }, [0, 0]);
    expect(move([0, -0.1], { [id]: [50, 0] })).toMatchObject({ x: near(50), y: near(0), on: id });
    expect(move([1, -0.1], { [id]: [50, 80] })).toMatchObject({ x: near(51), y: near(80), on: id });
    expect(move([0, 0], { [id]: [45, -20] })).toMatchObject({ x: near(46), y: near(-20), on: id, crushed: false });
    expect(move([0, 0])).toMatchObject({ x: near(46), y: near(-20), on: id });
  });

  it('rides a plank that tilts', () => {
    const { move, inside } = landed({ plank: rect(-9, -1, 9, 0) }, [6, 0]);
    for (const angle of [0.02, 0.3, 0.1, -0.4, 0]) {
      const { x, on } = move([0, 0], { plank: [0, 0, angle] });
      expect([on, inside()]).toEqual(['plank', []]);
      expect(Math.abs(x - 6 * Math.cos(angle))).toBeLessThan(0.3);
    }
  });

  it('is scraped off a platform by a wall, and left on a ledge by a lift', () => {
    const scraped = landed({ lift: rect(-9, -1, 9, 0), wall: rect(2, 0.1, 3, 5) }, [0, 0]);
    expect(scraped.move([0, -0.1], { lift: [5, 0] })).toMatchObject({ x: near(1.5), on: 'lift', crushed: false });
    const left = landed({ lift: rect(-9, -1, 9, 0), ledge: rect(-2, -5, 2, -4) }, [0, 0]);
    expect(left.move([0, -0.1], { lift: [0, -9] })).toMatchObject({ y: near(-4), on: 'ledge' });
  });

  it('is pushed by what moves into it, however fast or thin', () => {
    const { move } = landed({ floor, wall: rect(-3.01, 0, -3, 4) }, [0, 0]);
    expect(move([0, -0.1], { wall: [30, 0] })).toMatchObject({ x: near(27.5), y: near(0), crushed: false });
    expect(move([0, -0.1], { wall: [-30, 0] }).x).toEqual(near(27.5));
    for (const id of ['lift', 'ledge']) {
      const falling = game(kit, { [id]: rect(-3, -0.01, 3, 0) }, [0, 9]);
      expect(falling.move([0, -1], { [id]: [0, 100] })).toMatchObject({ y: near(100), on: id });
    }
  });

  it('is swept along by a paddle that turns past it, and pushed up a ramp', () => {
    const swept = game(kit, { paddle: rect(0, -0.1, 12, 0) }, [5, 2]);
    const { x, y } = swept.move([0, 0], { paddle: [0, 0, Math.PI / 2] });
    expect([x, y > 3, swept.inside()]).toEqual([near(-0.5), true, []]);
    const { move, inside } = landed({ floor, ramp: ramp(5), wall: rect(-4, 0, -3, 20) }, [-2, 0]);
    expect([move([0, -0.1], { wall: [8, 0] }), inside()]).toMatchObject([
      { x: near(5.5), on: 'ramp', crushed: false },
      [],
    ]);
  });

  it('is not moved by a platform that teleports', () => {
    const { world, body } = landed({ lift: rect(-3, -1, 3, 0) }, [0, 0]);
    const frame = world.step([{ op: 'set', id: 'lift', position: kit.vec(0, 50), teleport: true }]);
    const { position } = kit.library.moveCharacter(frame, body(), body().position, {
      up: kit.vec(0, 1),
      standingOn: 'lift',
    });
    expect(position).toEqual(body().position);
  });

  it('is crushed by a press, overlaps only that, and can walk on once it lifts', () => {
    const { move, inside } = landed({ floor: rect(-40, -0.1, 40, 0), press: rect(-5, 3, 5, 9) }, [0, 0]);
    expect(move([0, -0.1], { press: [0, -1] }).crushed).toBe(false);
    for (const height of [-1.2, -1.2, -1.9, -1.9]) {
      expect([move([0, -0.1], { press: [0, height] }), inside()]).toMatchObject([
        { y: near(0), crushed: true },
        ['press'],
      ]);
    }
    expect(move([1, -0.1], { press: [0, 0] })).toMatchObject({ x: near(1), y: near(0), crushed: false });
  });

  it.each([2, 40])('is crushed under a roof by a lift that rises %d, and stays under it', (rise) => {
    const { move, inside } = landed({ lift: rect(-3, -1, 3, 0), roof: rect(-9, 3.5, 9, 3.6) }, [0, 0]);
    expect(move([0, 0], { lift: [0, rise] })).toMatchObject({ y: near(1.5), crushed: true });
    expect(inside()).not.toContain('roof');
  });

  it('can jump out from between two steep slopes', () => {
    const side = (sign) => [
      [0, 0],
      [sign * 3, 9],
      [sign * 3, 0],
    ];
    expect(game(kit, { left: side(-1), right: side(1) }, [0.2, 6]).move([0, -20]).ground.normal).toEqual(kit.vec(0, 1));
  });
});

describe('moveCharacter', () => {
  const frameOf = (walls) => createWorld({ initial: walls.map((wall, id) => ({ ...wall, id })) }).frame;

  it.each([Math.PI, 1])('takes any direction as up, such as the world turned by %d', (angle) => {
    const place = (x, y) => toward(toward(vec(1e4, 0), angle, x), angle + Math.PI / 2, y);
    const hill = { shape: polygon([-90, 0], [0, 0], [90, 90], [90, -9], [-90, -9]), position: place(0, 0), angle };
    const up = toward(vec(0, 0), angle + Math.PI / 2, 9.8);
    const { position, ground } = moveCharacter(
      frameOf([hill]),
      { shape: box(8, 16), position: place(-20, 8), angle },
      place(20, 3),
      { up },
    );
    expect([position, ground.entity.id]).toEqual([{ x: near(place(20, 32).x), y: near(place(20, 32).y) }, 0]);
  });

  it.each([0, 2])('is carried alike in a saved world, and after a rollback, with a history of %d', (history) => {
    const world = createWorld({ history, initial: [{ id: 'lift', ...body(box(9, 2), 0, -1) }] });
    const carried = (frame) =>
      moveCharacter(frame, body(circle(1), 0, 1), vec(0, 1), { up: vec(0, 1), standingOn: 'lift' }).position;
    const frame = world.step([{ op: 'set', id: 'lift', position: vec(3, 4) }]);
    expect(carried(frame)).toEqual(vec(3, 6));
    expect(carried(createWorld({ from: JSON.parse(JSON.stringify(world.save())) }).frame)).toEqual(vec(3, 6));
    if (history === 0) return;
    world.step([{ op: 'set', id: 'lift', position: vec(-9, 0) }]);
    expect([carried(frame), carried(world.rollback(frame.tick))]).toEqual([vec(3, 6), vec(3, 6)]);
  });

  it('frees a body that is put inside the floor, and takes a pointed one up a step', () => {
    const frame = frameOf([body(box(40, 40), 0, -20), body(box(10, 1), 10, 0.5)]);
    const up = vec(0, 1);
    expect(moveCharacter(frame, body(circle(1), 0, -3), vec(1, -3), { up })).toMatchObject({
      position: vec(near(1), near(1)),
      crushed: false,
    });
    let diamond = body(polygon([0, 0], [1, 2], [0, 4], [-1, 2]), 4, 0);
    for (let tick = 0; tick < 20; tick++) {
      const { x, y } = diamond.position;
      diamond = {
        ...diamond,
        position: moveCharacter(frame, diamond, vec(x + 0.1, y - 0.1), { up, stepHeight: 1 }).position,
      };
    }
    expect(diamond.position).toEqual(vec(near(6), near(1)));
  });

  it.each(KITS.slice(2))('takes %s round on a turntable, and along a wall on a slope', (_, kit) => {
    const { world, move, body } = game(kit, { table: rect(-20, -1, 20, 0) }, [10, 0]);
    move([0, -1]);
    const frame = world.step([{ op: 'set', id: 'table', rotation: { x: 0, y: 1, z: 0, w: 1 } }]);
    const { position } = solid.moveCharacter(frame, body(), body().position, {
      up: kit.vec(0, 1),
      standingOn: 'table',
    });
    expect(position).toEqual({ x: near(0), y: near(1), z: near(-10) });

    const slope = game(kit, { ramp: ramp(5) }, [2, 2]);
    slope.world.step([
      { op: 'add', id: 'wall', shape: { type: 'box', width: 99, height: 99, depth: 2 }, position: kit.vec(0, 0, 2) },
    ]);
    slope.move([0, -5]);
    expect(slope.move([4, -0.1, 3])).toMatchObject({ position: { x: near(6), z: near(0.5) }, on: 'ramp' });
  });

  it.each(KITS.slice(4))('takes %s over the cracks that an exporter leaves', (_, { hero, vec }) => {
    for (let seed = SEED; seed < SEED + runs(2).numRuns; seed++) {
      const tilt = ({ x, y, z }) => vec(...[x, y + 0.3 * x + 0.1 * z, z].map(Math.fround));
      const { frame } = solid.createWorld({ initial: [{ id: 0, shape: messyFloor(seed, tilt), position: vec(0, 0) }] });
      let position = vec(-6, 3, -5);
      for (let tick = 1; tick <= 60; tick++) {
        const to = vec(position.x + 0.2, position.y - (tick > 1 ? 0.1 : 9), position.z + 0.17);
        ({ position } = solid.moveCharacter(frame, { ...hero, position }, to, { up: vec(0, 1) }));
        expect([position.x, position.z]).toEqual([
          expect.closeTo(0.2 * tick - 6, 3),
          expect.closeTo(0.17 * tick - 5, 3),
        ]);
      }
    }
  });

  it.each([
    [undefined, /options is missing/],
    [{}, /up is missing/],
    [{ up: vec(0, 0) }, /up must be a direction/],
    [{ up: vec(0, 1), maxSlope: 45 }, /maxSlope must be in radians/],
    [{ up: vec(0, 1), stepHeight: -1 }, /stepHeight must be zero or more/],
    [{ up: vec(0, 1), standingOn: {} }, /standingOn/],
  ])('names what is wrong with %j', (options, message) => {
    expect(() => moveCharacter(frameOf([]), body(circle(1)), vec(0, 0), options)).toThrow(message);
    expect(() => moveCharacter(createWorld(), body(circle(1)), vec(0, 0), options)).toThrow(/frame must be a frame/);
  });
});
