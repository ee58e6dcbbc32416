// A stand-in for a canvas context, which keeps what was painted as rings of points in world units.

const STEPS = 128;

export function paper({ scale = 20, width = 2000, height = 2000, shift = 1000 } = {}) {
  const marks = [];
  const saved = [];
  let rings = [];
  const state = () => {
    const { fillStyle, strokeStyle, lineWidth, globalAlpha, lineCap, lineJoin } = context;
    return { fillStyle, strokeStyle, lineWidth, globalAlpha, lineCap, lineJoin };
  };
  const along = (pointAt) => {
    for (let step = 0; step <= STEPS; step++) context.lineTo(...pointAt(step / STEPS));
  };
  const context = {
    canvas: { width, height },
    fillStyle: 'black',
    strokeStyle: 'black',
    lineWidth: 1,
    globalAlpha: 1,
    getTransform: () => ({ a: scale, b: 0, c: 0, d: -scale, e: shift, f: shift }),
    save: () => saved.push(state()),
    restore: () => Object.assign(context, saved.pop()),
    beginPath() {
      rings = [];
    },
    closePath() {},
    moveTo: (x, y) => rings.push([{ x, y }]),
    lineTo: (x, y) => (rings.length > 0 ? rings.at(-1).push({ x, y }) : context.moveTo(x, y)),
    arc: (x, y, radius, from, to) =>
      along((t) => [x + radius * Math.cos(from + t * (to - from)), y + radius * Math.sin(from + t * (to - from))]),
    bezierCurveTo(x1, y1, x2, y2, x3, y3) {
      const { x, y } = rings.at(-1).at(-1);
      const mix = (t, a, b, c, d) => (1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t ** 3 * d;
      along((t) => [mix(t, x, x1, x2, x3), mix(t, y, y1, y2, y3)]);
    },
    fillRect(x, y, across, down) {
      const corners = [
        { x, y },
        { x: x + across, y },
        { x: x + across, y: y + down },
        { x, y: y + down },
      ];
      marks.push({ kind: 'fill', rings: [corners], ...state() });
    },
    fill: () => marks.push({ kind: 'fill', rings, ...state() }),
    stroke: () => marks.push({ kind: 'stroke', rings, ...state() }),
  };
  const only = (kind) => marks.filter((mark) => mark.kind === kind);
  return { context, marks, state, fills: () => only('fill'), strokes: () => only('stroke') };
}

/** Whether a fill covers a point, by the canvas's non-zero rule. */
export function covers({ rings }, { x, y }) {
  let winding = 0;
  for (const ring of rings) {
    ring.forEach((a, index) => {
      const b = ring[(index + 1) % ring.length];
      if (a.y <= y !== b.y <= y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y)) winding += Math.sign(b.y - a.y);
    });
  }
  return winding !== 0;
}
