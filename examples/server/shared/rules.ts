// The numbers of the game. Lengths are in tiles, and times in ticks unless named otherwise.

export const LAYERS = { wall: 1, player: 2, shield: 4 } as const;

export const TICKS_PER_SECOND = 30;
export const TICK_MS = 1000 / TICKS_PER_SECOND;

/** A match ends after this long, which bounds its recording. */
export const MATCH_TICKS = 10 * 60 * TICKS_PER_SECOND;
export const MAX_PLAYERS = 64;

export const PLAYER_RADIUS = 0.45;
export const SPEED_PER_TICK = 0.2;
export const FULL_HEALTH = 100;

export const SWING = { radius: 2.6, angle: 2, damage: 25, cooldown: 12 } as const;

/** An arc on a player's left, as the screen shows it: its distance, its thickness, and the angles of its ends. */
export const SHIELD = { radius: 0.62, thickness: 0.12, from: -2.75, to: -0.45 } as const;

/** The furthest that a swing is rewound. It is the world's `history`, to which a cast's `at` is clamped. */
export const MAX_REWIND = 9;

/** How long a knocked-out player lies before respawning. */
export const DOWN_TICKS = 45;

/** Longer than `MAX_REWIND`, so that a swing at where someone fell cannot wound their next life. */
export const IMMUNE_TICKS = 45;

/** A client hears of another player from `radius`, until `leaveRadius`. */
export const SIGHT = { radius: 11, leaveRadius: 12 } as const;
