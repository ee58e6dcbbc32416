// The README's chart: how many times faster than each peer, for the main row of each kind of work.
import { figure } from './race.ts';

const WIDTH = 900;
const LABELS = 440;
const TOP = 64;
const ROW = 26;
/** Longer bars are cut off, with their figure. */
const LONGEST = 16;

const SCENES = [
  'contacts',
  'contacts-fast',
  'solids',
  'casts',
  'rays',
  'sweeps',
  'interest',
  'rollback',
  'characters',
  'mesh-rays',
  'paths',
  'flow',
  'crowd',
  'points',
];

const asText = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const xOf = (ratio) => LABELS + ((WIDTH - LABELS - 190) * Math.min(ratio, LONGEST)) / LONGEST;

export function chartOf(allRows) {
  const rows = SCENES.flatMap((name) => allRows.findLast(({ scene, target }) => scene === name && target > 1) ?? []);
  const height = TOP + ROW * rows.length + 14;
  const bars = rows.map(({ work, peer, ratio }, index) => {
    const y = TOP + ROW * index;
    const end = xOf(ratio).toFixed(1);
    const cut = ratio > LONGEST ? `<path d="M${end - 18} ${y + 19}l8 -20" stroke="#fff" stroke-width="4"/>` : '';
    return [
      `<text x="${LABELS - 10}" y="${y + 13}" text-anchor="end">${asText(work)}</text>`,
      `<rect x="${LABELS}" y="${y}" width="${(end - LABELS).toFixed(1)}" height="18" rx="2" fill="#2f6fde"/>${cut}`,
      `<text x="${end}" dx="6" y="${y + 13}"><tspan font-weight="700">${figure(Number(ratio.toPrecision(2)))}x</tspan> ${asText(peer)}</text>`,
    ].join('');
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" font-family="system-ui, sans-serif" font-size="12.5" fill="#1f2430">`,
    '<title>How many times faster rx-spatial is than each peer</title>',
    `<rect width="${WIDTH}" height="${height}" rx="8" fill="#fff"/>`,
    '<text x="20" y="30" font-size="17" font-weight="700">Times faster than the peer, in the same run</text>',
    `<text x="${xOf(1)}" y="${TOP - 10}" text-anchor="middle" fill="#667">the peer</text>`,
    ...bars,
    `<path d="M${xOf(1)} ${TOP - 5}V${height - 14}" stroke="#1f2430" stroke-dasharray="3 3"/>`,
    '</svg>\n',
  ].join('\n');
}
