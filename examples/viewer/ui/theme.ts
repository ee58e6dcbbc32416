import type { Style } from 'rx-spatial/draw';

export const TEAL = '#2dd4bf';
export const AMBER = '#fbbf24';
export const ROSE = '#fb7185';
export const SKY = '#38bdf8';
export const VIOLET = '#a78bfa';
export const LIME = '#a3e635';
export const SLATE = '#7c8db0';
export const WHITE = '#f1f5f9';

export function faded(color: string, opacity: number): string {
  return (
    color +
    Math.round(opacity * 255)
      .toString(16)
      .padStart(2, '0')
  );
}

/** `width` is in CSS pixels. */
export function outline(color: string, width = 1.5): Style {
  return { stroke: color, lineWidth: width * devicePixelRatio };
}

/** An outline with a wash of its own colour. */
export function solid(color: string, opacity = 0.22): Style {
  return { ...outline(color), fill: faded(color, opacity) };
}

export function wallStyle(): Style {
  return { ...outline('#52638a', 1), fill: '#283350' };
}

export function fieldStyle(): Style & { wall: string } {
  return { ...outline(faded(TEAL, 0.35), 1), fill: faded(TEAL, 0.2), wall: '#283350' };
}
