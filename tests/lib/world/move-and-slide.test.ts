import fc from 'fast-check';
import { collide, createWorld, overlaps } from 'rx-spatial';
import { describe, expect, it } from 'vitest';
import {
  body,
  box,
  capsule,
  circle,
  forAll,
  KINDS,
  lengthBetween,
  POINT,
  polygon,
  rescaled,
  segment,
  shifted,
  slowDistance,
  toward,
  vec,
} from '../../support/geometry.ts';

const frameOf = (walls) => createWorld({ initial: walls.map((wall, id) => ({ ...wall, id })) }).frame;
const slid = (walls, mover, x, y) => frameOf(walls).moveAndSlide(mover, vec(x, y));
const at = (mover, position) => ({ ...mover, position });
const near = (x, y) => ({ x: expect.closeTo(x, 7), y: expect.closeTo(y, 7) });
const depthIn = (walls, mover) => Math.max(0, ...walls.map((wall) => collide(wall, mover)?.depth ?? 0));
const row = (y, from = -10, to = 10) => Array.from({ length: to - from }, (_, x) => body(box(1, 1), from + x + 0.5, y));

/** Each shape, and how far it reaches below its position. */
const MOVERS = [
  ['point', POINT, 0],
  ['circle', circle(0.5), 0.5],
  ['box', box(1, 1), 0.5],
  ['capsule', capsule(1, 0.25), 0.25],
  ['segment', segment(-0.5, 0, 0.5, 0), 0],
  ['upright segment', segment(0, -0.5, 0, 0.5), 0.5],
  ['concave polygon', polygon([-0.5, -0.5], [0, 0], [0.5, -0.5], [0, 0.5]), 0.5],
];

describe.each(KINDS)('moveAndSlide among %s', (_, kind) => {
  const walls = fc.array(kind.body(6), { minLength: 1, maxLength: 7 });
  const scene = [walls, kind.body(6), kind.point(8)];
  const clearOf = (all, mover) => all.filter((wall) => slowDistance(wall, mover) > 1e-6);

  it('ends outside every wall, and no farther from its goal', () => {
    forAll(1000, scene, (all, mover, to) => {
      const walls = clearOf(all, mover);
      const { position, hits } = frameOf(walls).moveAndSlide(mover, to);
      expect(depthIn(walls, at(mover, position))).toBeLessThan(1e-10);
      expect(lengthBetween(position, to)).toBeLessThan(lengthBetween(mover.position, to) + 1e-9);
      if (hits.length === 0) expect(position).toEqual(to);
      for (const { normal } of hits) expect(Math.hypot(normal.x, normal.y)).toBeCloseTo(1, 9);
    });
  });

  it('is stopped if small steps find a wall in the way, and only if they come near one', () => {
    forAll(300, scene, (all, mover, to) => {
      const walls = clearOf(all, mover);
      const move = vec(to.x - mover.position.x, to.y - mover.position.y);
      const steps = Array.from({ length: 101 }, (_, step) => shifted(mover, move, step / 100));
      if (frameOf(walls).moveAndSlide(mover, to).hits.length === 0) {
        expect(Math.max(...steps.map((step) => depthIn(walls, step)))).toBeLessThan(1e-10);
      } else {
        const closest = Math.min(...steps.flatMap((step) => walls.map((wall) => slowDistance(wall, step))));
        expect(closest).toBeLessThanOrEqual(Math.hypot(move.x, move.y) / 200 + 1e-9);
      }
    });
  });

  it('stops only where no slide would take it nearer', () => {
    let wedged = 0;
    forAll(500, [walls, kind.convexBody, kind.point(8)], (all, mover, to) => {
      fc.pre(collide(mover, mover).depth > 0);
      const walls = clearOf(all, mover);
      const frame = frameOf(walls);
      const rested = at(mover, frame.moveAndSlide(mover, to).position);
      const heading = Math.atan2(to.y - mover.position.y, to.x - mover.position.x);
      const { position, hits } = frame.moveAndSlide(rested, toward(rested.position, heading, 0.01));
      const headOn = hits.some(({ normal }) => lengthBetween(toward(normal, heading, 1), vec(0, 0)) < 1e-2);
      if (headOn || lengthBetween(position, rested.position) > 1e-9) return;
      wedged++;
      for (let turn = -1.5; turn <= 1.5; turn += 0.1) {
        expect(frame.moveAndSlide(rested, toward(rested.position, heading + turn, 1e-4)).hits).not.toEqual([]);
      }
    });
    expect(wedged).toBeGreaterThan(5);
  });

  it('never leaves a pen of thin walls, however it starts or what else is there', () => {
    const pen = [
      [-12, -12, 12, -12],
      [12, -12, 12, 12],
      [12, 12, -12, 12],
      [-12, 12, -12, -12],
    ].map((ends) => body(segment(...ends)));
    const units = fc.constantFrom([1, 0], [64, 0], [0.001, 0], [1, 1e7]);
    const goals = fc.array(kind.point(40), { minLength: 6, maxLength: 6 });
    forAll(200, [walls, kind.body(6), goals, units], (walls, start, goals, [scale, offset]) => {
      const convert = (each) => rescaled(each, scale, offset);
      const frame = frameOf([...pen, ...walls].map(convert));
      let mover = convert(start);
      for (const { x, y } of goals) {
        mover = at(mover, frame.moveAndSlide(mover, convert(body(POINT, x, y)).position).position);
        const inside = convert(body(box(32.5, 32.5)));
        expect(overlaps(inside, at(body(POINT), mover.position))).toBe(true);
        expect(overlaps(convert(body(box(24, 24))), mover)).toBe(true);
        expect(depthIn(pen.map(convert), mover)).toBeLessThan(1e-10 * (scale + offset));
      }
    });
  });

  it('goes no deeper when it starts inside', () => {
    forAll(500, [fc.array(kind.convexBody, { maxLength: 4 }), kind.convexBody, kind.point(6)], (walls, mover, to) => {
      const moved = at(mover, frameOf(walls).moveAndSlide(mover, to).position);
      expect(depthIn(walls, moved)).toBeLessThan(depthIn(walls, mover) + 1e-9);
    });
  });
});

describe.each(MOVERS)('a sliding %s', (_, shape, below) => {
  const floor = row(-0.5);

  it('lands, and keeps the part of its move along the floor', () => {
    const { position, hits } = slid(floor, body(shape, -4, 3), 6, -7);
    expect(position).toEqual(near(6, below));
    expect(hits.length).toBeGreaterThan(0);
    for (const { normal } of hits) expect(normal).toEqual(near(0, 1));
    expect(floor.some((tile) => overlaps(tile, body(shape, position.x, position.y)))).toBe(false);
  });

  it.each([
    [1, 0, 0],
    [32, 0, 0],
    [0.001, 0, 0],
    [0.1, 1e5, 0],
    [1, 0, 0.7],
    [0.1, 1e3, 4],
  ])('crosses every seam at scale %d, offset %d and angle %d', (scale, offset, angle) => {
    const place = ({ shape, position }) => {
      const { x, y } = toward(toward(vec(0, 0), angle, position.x), angle + Math.PI / 2, position.y);
      return rescaled(body(shape, x, y, angle), scale, offset);
    };
    const frame = frameOf([...floor, ...row(-1.5)].map(place));
    for (const [step, press] of [
      [0.25, 0],
      [0.5, 0.1],
      [-1, 3],
      [-0.25, 0.25],
    ]) {
      let mover = place(body(shape, 0, below));
      for (let count = 1; count <= 8; count++) {
        mover = at(mover, frame.moveAndSlide(mover, place(body(shape, count * step, below - press)).position).position);
        expect(lengthBetween(mover.position, place(body(shape, count * step, below)).position) / scale).toBeLessThan(
          1e-5,
        );
      }
    }
  });

  it('does not fall through a seam or a thin wall', () => {
    for (const walls of [floor, [body(segment(-9, 0, 0, 0)), body(segment(0, 0, 9, 0))]]) {
      const { position } = slid(walls, body(shape, 0, 2), 0, -1e4);
      expect(position).toEqual(near(0, below));
      expect(slid(walls, at(body(shape), position), 0, -5).position).toEqual(near(0, below));
    }
  });

  it.each([0.2, 1, Math.PI / 2, 2.5])('comes to rest in a corner of %d radians', (opening) => {
    const side = (sign) => body(segment(0, 0, sign * 30 * Math.sin(opening / 2), 30 * Math.cos(opening / 2)));
    const frame = frameOf([side(1), side(-1)]);
    const press = (mover, by) =>
      at(mover, frame.moveAndSlide(mover, shifted(mover, vec(0.1, -1), by).position).position);
    const rested = press(body(shape, 0, 12), 500);
    expect(rested.position.y).toBeLessThan(8);
    for (const by of [0.01, 1, 50]) expect(press(rested, by).position).toEqual(rested.position);
  });

  it.each([0, 1e-9, 0.05])('gets along and away when it starts %d inside', (depth) => {
    for (const x of [0, 0.001, 0.5]) {
      const mover = body(shape, x, below - depth);
      expect(slid(floor, mover, 5, below - depth).position).toEqual(near(5, below));
      expect(slid(floor, mover, -5, -3).position).toEqual(near(-5, below));
      expect(slid(floor, mover, 1, 3)).toEqual({ position: vec(1, 3), hits: [] });
    }
  });
});

describe('moveAndSlide', () => {
  it('passes along a corridor of just its own width, also after resting against a wall', () => {
    const walls = [...row(-0.5), ...row(1.5, 0, 10)];
    for (const shape of [box(1, 1), circle(0.5)]) {
      const { position } = slid(walls, body(shape, -5, 3), -5, -3);
      expect(slid(walls, at(body(shape), position), 8, position.y).position).toEqual(near(8, 0.5));
      expect(slid(walls, at(body(shape), position), 8, -1).position).toEqual(near(8, 0.5));
    }
  });

  it('finds its way into a corridor of just its own width', () => {
    const walls = [body(box(8, 2), 4, -2), body(box(8, 2), 4, 2)];
    expect(slid(walls, body(circle(1), -3, 0.5), 12, -1).position.x).toBeGreaterThan(4);
  });

  it('does not squeeze between tiles that meet at a corner, or through a gap that is too narrow', () => {
    const tiles = [body(box(1, 1), -0.5, 0.5), body(box(1, 1), 0.5, -0.5)];
    expect(slid(tiles, body(POINT, -1, -1), 1, 1).position).toEqual(near(0, 0));
    const posts = [body(circle(1), 0, 1.499), body(circle(1), 0, -1.499)];
    expect(slid(posts, body(circle(0.5), -3, 0.2), 30, 0.2).position.x).toBeLessThan(0);
  });

  it('slides on when its tip lands exactly in the bottom of an open notch', () => {
    const star = polygon([0, 3], [-1, 1], [-3, 0], [-1, -1], [0, -3], [1, -1], [3, 0], [1, 1]);
    const wedge = body(polygon([0, 0], [0, -1], [1, -1]), 1, -2);
    expect(slid([body(star)], wedge, 1, 0).position).toEqual(near(1.4, -0.8));
  });

  it('slides off a pillar', () => {
    const { position, hits } = slid([body(circle(1))], body(circle(1), -5, 1), 5, 1);
    expect(hits.map(({ normal }) => normal)).toEqual([near(-Math.sqrt(0.75), 0.5)]);
    expect(position).toEqual(near(-Math.sqrt(3) + (5 + Math.sqrt(3)) / 4, 1 + ((5 + Math.sqrt(3)) * Math.sqrt(3)) / 4));
  });

  it('reports the floor and then the wall of one concave room', () => {
    const room = body(polygon([-9, 0], [5, 0], [5, 9], [6, 9], [6, -1], [-9, -1]));
    const { position, hits } = slid([room], body(box(1, 1), 0, 1), 9, -3);
    expect(position).toEqual(near(4.5, 0.5));
    expect(hits.map(({ entity, normal }) => [entity.id, normal])).toEqual([
      [0, near(0, 1)],
      [0, near(-1, 0)],
    ]);
  });

  it('is pushed out of both walls of a corner, even without a move', () => {
    const walls = [body(box(9, 1), 0, -0.5), body(box(1, 9), -0.5, 0)];
    expect(slid(walls, body(circle(1), 0.9, 0.95), 0.9, 0.95).position).toEqual(near(1, 1));
  });

  it('can walk out from between walls that leave it no room', () => {
    const walls = [body(segment(-5, 0.49, 5, 0.49)), body(segment(-5, -0.49, 5, -0.49))];
    expect(slid(walls, body(circle(0.5)), 3, 2).position).toEqual(near(3, 0));
  });
});
