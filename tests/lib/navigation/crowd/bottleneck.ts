// A bottleneck experiment of Forschungszentrum Juelich, IAS-7 (doi:10.34735/ped.2018.1). Lengths are in metres.
import { body, box, vec } from '../../../support/geometry.ts';
import { readShared } from '../../../support/shared.ts';

const wall = (left, bottom, right, top) =>
  body(box(right - left, top - bottom), (left + right) / 2, (bottom + top) / 2);

/** Where the people stand in the first frame, the walls, and where the bottleneck ends. */
export function bottleneck() {
  const people = readShared('data/tracks/040_c_56_h-.txt')
    .split('\n')
    .map((line) => line.split('\t'))
    .filter(([, frame]) => frame === '0')
    .map(([, , x, y]) => vec(Number(x), Number(y)));
  const walls = [
    wall(-3, -1.1, -0.25, -0.15),
    wall(0.25, -1.1, 3, -0.15),
    wall(-3, -0.15, -2.8, 8),
    wall(2.8, -0.15, 3, 8),
  ];
  return { people, walls, exitY: -1.1 };
}
