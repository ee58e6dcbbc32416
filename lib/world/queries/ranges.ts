// Who is in range of each of many observers, kept up from a frame's changes. An observer and a target are linked while
// they are near, and only links are tested, each when its travel is due. Either party renews its links before it has
// travelled one skin, and links reach two skins past the leaving radius, so no pair gets in range without one.

import { copyNumbers } from '../../tree/columns.ts';
import { type Rect, RectTree } from '../../tree/rect-tree.ts';
import type { Dimension } from '../dimensions.ts';
import type { Changes, ViewIn } from '../frame-types.ts';
import { byId, compareIds, sorted } from '../order.ts';
import { atRest, emptyBox } from '../placed.ts';
import type { Box, Form, Placed, Space } from '../space.ts';
import type { AnyEntity } from '../store/store.ts';
import { dueAfter, motionOf, travelAfter } from '../store/travel.ts';
import type { Id } from '../types.ts';

/** The skin, as a share of the leaving radius. */
const SKIN = 0.15;

/** Two skins, and a little for rounding. */
const LINK_SKINS = 2.01;

export interface Report {
  readonly observer: AnyEntity;
  readonly entered: AnyEntity[];
  readonly changed: AnyEntity[];
  readonly left: AnyEntity[];
}

interface Party extends Placed {
  entity: AnyEntity;
  travel: number;
  /** The travel at which it renews its links. */
  renewAt: number;
  readonly links: Link[];
  /** Scratch: its link with the party that is renewing. */
  mark: Link | undefined;
  /** Of an observer: its report for this tick, and the area in which targets may link with it. */
  report: Report | undefined;
  area: Area | undefined;
}

interface Area extends Rect {
  readonly observer: Party;
}

interface Link {
  readonly observer: Party;
  readonly target: Party;
  /** Its places in their lists. */
  inObserver: number;
  inTarget: number;
  due: number;
  inside: boolean;
}

function link(observer: Party, target: Party): void {
  const inObserver = observer.links.length;
  const added = { observer, target, inObserver, inTarget: target.links.length, due: -Infinity, inside: false };
  observer.links.push(added);
  target.links.push(added);
}

function unlink({ observer, target, inObserver, inTarget }: Link): void {
  const lastOfObserver = observer.links.pop() as Link;
  if (inObserver < observer.links.length) observer.links[inObserver] = lastOfObserver;
  lastOfObserver.inObserver = inObserver;
  const lastOfTarget = target.links.pop() as Link;
  if (inTarget < target.links.length) target.links[inTarget] = lastOfTarget;
  lastOfTarget.inTarget = inTarget;
}

export class Ranges {
  readonly #space: Space;
  readonly #skin: number;
  readonly #linkRadius: number;
  /** The balls round an observer. */
  readonly #balls: Record<'enter' | 'leave' | 'link' | 'area', Form>;
  readonly #observers = new Map<Id, Party>();
  readonly #targets = new Map<Id, Party>();
  readonly #areas = new RectTree<Area>();
  readonly #earlier: Float64Array;
  readonly #box: Box;
  #reporting: Party[] = [];

  constructor(space: Space, radius: number, leaveRadius: number) {
    this.#space = space;
    this.#skin = SKIN * leaveRadius;
    this.#linkRadius = leaveRadius + LINK_SKINS * this.#skin;
    this.#balls = {
      enter: space.ball(radius),
      leave: space.ball(leaveRadius),
      link: space.ball(this.#linkRadius),
      area: space.ball(this.#linkRadius + this.#skin),
    };
    this.#earlier = new Float64Array(space.restPose);
    this.#box = emptyBox(space);
  }

  /** Takes one tick's changes, each list by id, and reports by observer. `view` must hold every target. */
  update(
    view: ViewIn<unknown, Dimension>,
    mask: number,
    observers: Changes<unknown, Dimension>,
    targets: Changes<unknown, Dimension>,
  ): Report[] {
    for (const entity of targets.removed) this.#remove(this.#targets, entity);
    for (const entity of observers.removed) this.#remove(this.#observers, entity);
    const stirred = [...observers.added, ...observers.changed].map((entity) => this.#moveObserver(entity));
    for (const entity of targets.added) this.#moveTarget(entity);
    for (const entity of targets.changed) this.#moveTarget(entity);
    for (const observer of stirred) {
      if (observer.travel >= observer.renewAt) this.#renewObserver(observer, view, mask);
      for (const each of observer.links) if (observer.travel + each.target.travel >= each.due) this.#test(each);
    }
    return this.#takeReports();
  }

  /** The entities as the last update had them. */
  known(role: 'observer' | 'target'): Map<Id, AnyEntity> {
    const parties = role === 'observer' ? this.#observers : this.#targets;
    return new Map([...parties].map(([id, { entity }]) => [id, entity]));
  }

  #remove(parties: Map<Id, Party>, entity: AnyEntity): void {
    const party = parties.get(entity.id);
    if (!party) return;
    parties.delete(entity.id);
    if (party.area) {
      this.#areas.remove(party.area);
      this.#reportOf(party);
    }
    for (const each of [...party.links]) {
      if (each.inside) this.#reportOf(each.observer).left.push(each.target.entity);
      unlink(each);
    }
  }

  #partyOf(parties: Map<Id, Party>, entity: AnyEntity, form: Form): Party {
    const { poses, at } = atRest(this.#space, form);
    const party = {
      form,
      poses,
      at,
      entity,
      travel: 0,
      renewAt: -Infinity,
      links: [],
      mark: undefined,
      report: undefined,
      area: undefined,
    };
    parties.set(entity.id, party);
    return party;
  }

  #move(party: Party, entity: AnyEntity): void {
    copyNumbers(party.poses, 0, this.#earlier, 0, party.poses.length);
    this.#space.readPose(entity, party.poses, 0);
    party.travel = travelAfter(party.travel, motionOf(this.#space, party, this.#earlier, 0));
    party.entity = entity;
  }

  #moveObserver(entity: AnyEntity): Party {
    const observer = this.#observers.get(entity.id) ?? this.#partyOf(this.#observers, entity, this.#balls.area);
    this.#move(observer, entity);
    this.#reportOf(observer);
    if (observer.travel >= observer.renewAt) {
      if (observer.area) this.#areas.remove(observer.area);
      observer.form = this.#balls.area;
      observer.area = this.#footprint(observer, { minX: 0, minY: 0, maxX: 0, maxY: 0, observer });
      this.#areas.insert(observer.area);
    }
    return observer;
  }

  #moveTarget(entity: AnyEntity): void {
    const target =
      this.#targets.get(entity.id) ?? this.#partyOf(this.#targets, entity, this.#space.prepare(entity.shape));
    if (target.entity.shape !== entity.shape) {
      target.form = this.#space.prepare(entity.shape);
      target.renewAt = -Infinity;
      for (const each of target.links) each.due = -Infinity;
    }
    this.#move(target, entity);
    if (target.travel >= target.renewAt) this.#renewTarget(target);
    for (const each of target.links) {
      const wasInside = each.inside;
      if (each.observer.travel + target.travel >= each.due) this.#test(each);
      if (wasInside && each.inside) this.#reportOf(each.observer).changed.push(entity);
    }
  }

  #renewTarget(target: Party): void {
    const near: Party[] = [];
    for (const { observer } of this.#areas.search(this.#footprint(target, { minX: 0, minY: 0, maxX: 0, maxY: 0 }))) {
      if (this.#gap(observer, this.#balls.link, target) <= 0) near.push(observer);
    }
    this.#renew(target, near, 'observer');
  }

  #renewObserver(observer: Party, view: ViewIn<unknown, Dimension>, mask: number): void {
    const found = view.inCircle(observer.entity.position, this.#linkRadius, { mask });
    this.#renew(
      observer,
      found.flatMap(({ id }) => this.#targets.get(id) ?? []),
      'target',
    );
  }

  /** Links a party with those that are near. Other links go, once they have reported their leaving. */
  #renew(party: Party, near: readonly Party[], role: 'observer' | 'target'): void {
    party.renewAt = dueAfter(party.travel, this.#skin);
    const before = party.links.slice();
    for (const each of before) each[role].mark = each;
    for (const other of near) {
      if (other.mark) other.mark = undefined;
      else if (other.entity.id === party.entity.id) continue;
      else if (role === 'target') link(party, other);
      else link(other, party);
    }
    for (const each of before) {
      if (each[role].mark && !each.inside) unlink(each);
      each[role].mark = undefined;
    }
  }

  #test(each: Link): void {
    const { observer, target } = each;
    const gap = this.#gap(observer, each.inside ? this.#balls.leave : this.#balls.enter, target);
    // The leaving radius is no less than the entering one, so this gap is safe for the other of the two as well.
    each.due = dueAfter(observer.travel + target.travel, Math.abs(gap));
    if (gap <= 0 === each.inside) return;
    each.inside = gap <= 0;
    this.#reportOf(observer)[each.inside ? 'entered' : 'left'].push(target.entity);
  }

  #gap(observer: Party, ball: Form, target: Party): number {
    observer.form = ball;
    return this.#space.gap(observer, target);
  }

  #footprint<T extends Rect>(party: Party, out: T): T {
    this.#space.bounds(party, this.#box);
    this.#space.footprint(this.#box, out);
    return out;
  }

  #reportOf(observer: Party): Report {
    if (!observer.report) {
      observer.report = { observer: observer.entity, entered: [], changed: [], left: [] };
      this.#reporting.push(observer);
    }
    return observer.report;
  }

  #takeReports(): Report[] {
    const reports = this.#reporting.map((observer) => {
      const { entered, changed, left } = observer.report as Report;
      observer.report = undefined;
      return { observer: observer.entity, entered: sorted(entered, byId), changed, left: sorted(left, byId) };
    });
    this.#reporting = [];
    return reports.sort(({ observer: a }, { observer: b }) => compareIds(a.id, b.id) || a.addedAt - b.addedAt);
  }
}
