// The linear programs of ORCA (van den Berg, Guy, Lin and Manocha, "Reciprocal n-Body Collision Avoidance", sections
// 4.2 and 5.3), solved incrementally after Seidel, "Small-Dimensional Linear Programming":
// an optimum that a new half-plane rules out moves onto its border.
import { ANY_DOUBLE } from '../../core/hidden-classes.ts';

/** A half-plane is four numbers: a unit normal n, a limit, and a tag of the caller's. It allows v if n · v <= limit. */
const STRIDE = 4;

/** Borders whose directions differ by less than this many radians are parallel. */
const PARALLEL = 1e-12;

/** A target this many top speeds away stands for a direction. What is added to it then only breaks ties. */
const FAR = 1e6;

/** The velocities that one agent may take, and the best of them. */
export class HalfPlanes {
  /** The latest answer. */
  x = ANY_DOUBLE;
  y = ANY_DOUBLE;
  #planes = new Float64Array(32 * STRIDE);
  #end = 0;
  #hardEnd = 0;
  #maxSpeed = ANY_DOUBLE;
  #bisectors: HalfPlanes | undefined;

  reset(maxSpeed: number): void {
    this.#end = this.#hardEnd = 0;
    this.#maxSpeed = maxSpeed;
  }

  add(normalX: number, normalY: number, limit: number, tag = -1): void {
    if (this.#end === this.#planes.length) this.#grow();
    const planes = this.#planes;
    const at = this.#end;
    planes[at] = normalX;
    planes[at + 1] = normalY;
    planes[at + 2] = limit;
    planes[at + 3] = tag;
    this.#end = at + STRIDE;
  }

  /** The half-planes added so far are never given up. They must all allow standing still. */
  markHard(): void {
    this.#hardEnd = this.#end;
  }

  /** Gives up all but the hard ones. */
  dropSoft(): void {
    this.#end = this.#hardEnd;
  }

  /** Whether a velocity suits the top speed and every half-plane. */
  allows(x: number, y: number): boolean {
    const planes = this.#planes;
    for (let at = 0; at < this.#end; at += STRIDE) {
      if (planes[at] * x + planes[at + 1] * y > planes[at + 2]) return false;
    }
    return x * x + y * y <= this.#maxSpeed * this.#maxSpeed;
  }

  /** The highest tag among the half-planes that rule out a velocity, or -1. */
  highestTagAgainst(x: number, y: number): number {
    const planes = this.#planes;
    let highest = -1;
    for (let at = 0; at < this.#end; at += STRIDE) {
      if (planes[at] * x + planes[at + 1] * y > planes[at + 2]) highest = Math.max(highest, planes[at + 3]);
    }
    return highest;
  }

  /**
   * Finds the allowed velocity nearest to the preferred one or, if there is none, the one whose worst excess is least.
   */
  solve(preferredX: number, preferredY: number): void {
    const failed = this.#approach(preferredX, preferredY);
    if (failed === this.#end) return;
    // Only rounding can make the hard ones fail.
    if (failed < this.#hardEnd) this.x = this.y = 0;
    this.#minimizeViolation(Math.max(failed, this.#hardEnd), preferredX, preferredY);
  }

  #grow(): void {
    const larger = new Float64Array(2 * this.#planes.length);
    larger.set(this.#planes);
    this.#planes = larger;
  }

  /** Returns where the first half-plane that leaves no velocity is; the answer then suits all before it. */
  #approach(preferredX: number, preferredY: number): number {
    const planes = this.#planes;
    const end = this.#end;
    const maxSpeed = this.#maxSpeed;
    const preferredSquared = preferredX * preferredX + preferredY * preferredY;
    const scale = preferredSquared > maxSpeed * maxSpeed ? maxSpeed / Math.sqrt(preferredSquared) : 1;
    let x = preferredX * scale;
    let y = preferredY * scale;
    let at = 0;
    for (; at < end; at += STRIDE) {
      const normalX = planes[at];
      const normalY = planes[at + 1];
      const limit = planes[at + 2];
      if (normalX * x + normalY * y <= limit || limit >= maxSpeed) continue;
      if (limit < -maxSpeed) break;
      // The stretch of this border that the top speed and the earlier half-planes leave.
      let most = Math.sqrt(maxSpeed * maxSpeed - limit * limit);
      let least = -most;
      for (let earlier = 0; earlier < at; earlier += STRIDE) {
        const slope = planes[earlier + 1] * normalX - planes[earlier] * normalY;
        const room = planes[earlier + 2] - limit * (planes[earlier] * normalX + planes[earlier + 1] * normalY);
        if (slope > PARALLEL) most = Math.min(most, room / slope);
        else if (slope < -PARALLEL) least = Math.max(least, room / slope);
        else if (room < -PARALLEL * maxSpeed) least = Infinity;
      }
      if (least > most) break;
      const along = Math.max(least, Math.min(most, preferredY * normalX - preferredX * normalY));
      x = limit * normalX - along * normalY;
      y = limit * normalY + along * normalX;
    }
    this.x = x;
    this.y = y;
    return at;
  }

  /**
   * The same method with the worst excess as a third unknown. When a half-plane is overstepped more than all before it,
   * the new optimum goes as far into it as it can while it remains the worst.
   */
  #minimizeViolation(from: number, preferredX: number, preferredY: number): void {
    const planes = this.#planes;
    const far = FAR * this.#maxSpeed;
    this.#bisectors ??= new HalfPlanes();
    const bisectors = this.#bisectors;
    let worst = 0;
    for (let at = from; at < this.#end; at += STRIDE) {
      const normalX = planes[at];
      const normalY = planes[at + 1];
      const limit = planes[at + 2];
      if (normalX * this.x + normalY * this.y - limit <= worst) continue;
      bisectors.reset(this.#maxSpeed);
      for (let hard = 0; hard < this.#hardEnd; hard += STRIDE) {
        bisectors.add(planes[hard], planes[hard + 1], planes[hard + 2]);
      }
      for (let earlier = this.#hardEnd; earlier < at; earlier += STRIDE) {
        const x = planes[earlier] - normalX;
        const y = planes[earlier + 1] - normalY;
        const length = Math.sqrt(x * x + y * y);
        if (length > PARALLEL) bisectors.add(x / length, y / length, (planes[earlier + 2] - limit) / length);
      }
      // The answer so far suits every bisector, so a failure is one of rounding, and that answer stands.
      if (bisectors.#approach(preferredX - far * normalX, preferredY - far * normalY) === bisectors.#end) {
        this.x = bisectors.x;
        this.y = bisectors.y;
      }
      worst = normalX * this.x + normalY * this.y - limit;
    }
  }
}
