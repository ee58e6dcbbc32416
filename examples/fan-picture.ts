// One fan, written two ways, drawn on a 100 x 100 table.
import { latticeInSector, type Sector } from 'rx-spatial/geometry';

const SIZE = 100;
const reach = { origin: { x: 20, y: 20 }, radius: 100 };

function draw(title: string, sector: Sector): void {
  const cells = Array.from(latticeInSector(sector, SIZE, SIZE), (inside) => (inside ? '*' : '-'));
  console.log(`${title}: ${cells.filter((cell) => cell === '*').length} stars`);
  for (let row = 0; row < SIZE; row++) console.log(cells.slice(row * SIZE, (row + 1) * SIZE).join(''));
}

draw('Facing (1,1), a quarter turn wide', { ...reach, direction: { x: 1, y: 1 }, angle: Math.PI / 2 });
draw('From the edge (1,0) to the edge (0,1)', { ...reach, from: { x: 1, y: 0 }, to: { x: 0, y: 1 } });
