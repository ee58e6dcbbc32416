// check2d at its best: padded boxes, one updateBody a move, and one search and one test a pair.
import { Circle, Polygon, System } from 'check2d';
import { coreOf } from '../../support/geometry.ts';
import { chordsOf, pairKey } from '../planar.ts';

export function check2d(scene) {
  const system = new System();
  const bodies = new Map();
  const options = { padding: 0.4 * (scene.unit ?? 1) };
  function add({ id, shape, x, y, angle }, isStatic) {
    const body =
      shape.type === 'circle'
        ? new Circle({ x, y }, shape.radius, options)
        : new Polygon({ x, y }, coreOf({ shape, position: { x: 0, y: 0 } }).corners, { ...options, angle });
    bodies.set(id, Object.assign(body, { id, resting: isStatic }));
    system.insert(body);
  }
  const moving = new Set(scene.step());
  for (const body of scene.bodies) add(body, !moving.has(body));

  function touching(body, found) {
    for (const other of system.search(body)) {
      if ((other.id > body.id || (other.resting && !body.resting)) && system.checkCollision(body, other)) found(other);
    }
  }

  return {
    tick() {
      const { added = [], removed = [] } = scene.churn?.() ?? {};
      for (const { id } of removed) {
        system.remove(bodies.get(id));
        bodies.delete(id);
      }
      for (const body of added) add(body, false);
      const movers = scene.step().map(({ id, x, y, angle }) => {
        const body = bodies.get(id);
        body.setPosition(x, y, false);
        body.setAngle(angle, false);
        body.updateBody();
        return body;
      });
      let contacts = 0;
      for (const body of movers) touching(body, () => contacts++);
      return contacts;
    },
    pairs() {
      const pairs = new Set();
      for (const body of bodies.values()) touching(body, (other) => pairs.add(pairKey(body, other)));
      return pairs;
    },
    cast(sector) {
      const fan = new Polygon(sector.origin, chordsOf(sector));
      fan.bbox = fan.getAABBAsBBox();
      return system.search(fan.bbox).flatMap((other) => (system.checkCollision(fan, other) ? other.id : []));
    },
  };
}
