// Two peers and a late spectator on a simulated network, with scripted players. Time is counted in ticks of 1/60 s.
import { type Hit, type Input, PLAYERS } from './fight.ts';
import { type Packet, Peer } from './peer.ts';

const TICK_MS = 1000 / 60;

/** A player's input takes effect this many ticks after it was given, which hides that much of the lag. */
const INPUT_DELAY = 2;

/** How many inputs a packet holds: enough to reach back to what a late joiner's save has confirmed. */
const PACKET_TICKS = 32;

export interface Network {
  readonly lagMs: number;
  /** Each message is up to this much earlier or later, so some overtake others. */
  readonly jitterMs: number;
}

/** A number from 0 to 1 that depends on the seed alone. */
function noise(seed: number): number {
  const mixed = Math.imul(seed ^ (seed >>> 7), 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 0) / 0x100000000;
}

/** Turns three times a second, and attacks now and then. */
function inputOf(player: number, tick: number): Input {
  const way = Math.floor(9 * noise(2 * Math.floor(tick / 20) + player + 1e6));
  const urge = noise(2 * tick + player);
  const attack = urge < 0.03 ? 'sword' : urge < 0.06 ? 'bow' : undefined;
  return { x: (way % 3) - 1, y: Math.floor(way / 3) - 1, attack };
}

function packetOf(player: number, lastTick: number): Packet {
  const firstTick = Math.max(1, lastTick - PACKET_TICKS + 1);
  const inputs = Array.from({ length: lastTick - firstTick + 1 }, (_, index) => inputOf(player, firstTick + index));
  return { player, firstTick, inputs };
}

/** Carries messages as text, each after a delay of its own. */
class Link {
  readonly #network: Network;
  #inFlight: { readonly due: number; readonly deliver: () => void }[] = [];
  #sent = 0;

  constructor(network: Network) {
    this.#network = network;
  }

  send<T>(now: number, message: T, receive: (message: T) => void): void {
    const { lagMs, jitterMs } = this.#network;
    const text = JSON.stringify(message);
    const delayMs = lagMs + jitterMs * (2 * noise(-++this.#sent) - 1);
    this.#inFlight.push({ due: now + delayMs / TICK_MS, deliver: () => receive(JSON.parse(text)) });
  }

  deliverUntil(now: number): void {
    const arrived = this.#inFlight.filter(({ due }) => due <= now).sort((a, b) => a.due - b.due);
    this.#inFlight = this.#inFlight.filter(({ due }) => due > now);
    for (const { deliver } of arrived) deliver();
  }
}

/** Plays a match to its end, and returns the peers of the two players and of the spectator who joins half-way. */
export function playMatch(
  ticks: number,
  network: Network,
  playSound: (peer: number, hit: Hit) => void = () => {},
): Peer[] {
  const link = new Link(network);
  const peers = PLAYERS.map((index) => new Peer((hit) => playSound(index, hit)));
  // The clock runs on for a second after the last tick, until the last inputs have arrived.
  for (let now = 1; now <= ticks + 60; now++) {
    for (const player of PLAYERS) {
      const packet = packetOf(player, Math.min(now + INPUT_DELAY, ticks));
      for (const [index, peer] of peers.entries()) {
        if (index === player) peer.receive(packet);
        else link.send(now, packet, (arrived) => peer.receive(arrived));
      }
    }
    link.deliverUntil(now);
    for (const peer of peers) peer.advanceTo(Math.min(now, ticks));
    if (now === Math.ceil(ticks / 2)) {
      link.send(now, peers[0].welcome(), (welcome) => peers.push(new Peer((hit) => playSound(2, hit), welcome)));
    }
  }
  return peers;
}
