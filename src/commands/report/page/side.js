// One side of the report: its observers, its view and its map.

import { lastUpTo } from "./delta_rows.js";
import { Frames } from "./frames.js";

/** @import { Columns, Placed, Point, SceneItem, Roamer, Vector, WrittenSide } from "./run.js" */

/** The name of whoever picks without one. */
const THE_GAME = "the game";

/**
 * A point's strength drifts back to its base at a steady rate. Null once it is removed.
 * @param {Point} point
 * @param {number} time
 */
export function strengthAt(point, time) {
  if (point.strength === null) return null;
  const excess = point.strength - point.base;
  const left = Math.max(0, Math.abs(excess) - (point.decay * (time - point.time)) / 1000);
  return point.base + Math.sign(excess) * left;
}

/**
 * Each thing's records, in order.
 * @template {{name: string}} T
 * @param {T[]} records
 */
function byName(records) {
  /** @type {Map<string, T[]>} */
  const histories = new Map();
  for (const record of records) {
    if (!histories.get(record.name)?.push(record)) histories.set(record.name, [record]);
  }
  return histories;
}

/**
 * @template {Placed} T
 * @param {T[]} history
 * @param {number} time
 * @returns {T | undefined}
 */
export function latest(history, time) {
  return history[lastUpTo(history, time, (record) => record.time)];
}

/**
 * @param {Roamer} roamer
 * @param {number} time
 */
export function walkedTo(roamer, time) {
  const walked = (time - roamer.time) / 1000;
  return /** @type {Vector} */ (roamer.at.map((x, axis) => x + roamer.velocity[axis] * walked));
}

export class Side {
  /**
   * @param {WrittenSide} written
   * @param {Columns} columns
   */
  constructor(written, columns) {
    this.name = written.name;
    this.detail = written.detail;
    this.explain = written.explain;
    this.findings = written.findings;
    this.observers = written.observers.map((frames) => new Frames(frames, columns));
    /**
     * @template {SceneItem["type"]} Type
     * @param {Type} type
     */
    const all = (type) =>
      /** @type {Extract<SceneItem, {type: Type}>[]} */ (
        written.scene.filter((item) => item.type === type)
      );
    this.world = all("world").at(0);
    this.occluders = all("occluder");
    this.sights = all("sight");
    this.rings = all("ring");
    this.predictions = all("prediction");
    this.points = byName(all("point"));
    this.roamers = byName(all("roamer"));
    this.links = byName(all("link"));
    this.picks = byName(all("pick").map((pick) => ({ ...pick, name: pick.name || THE_GAME })));
    this.visitsAndClaims = byName([...all("visit"), ...all("claim")]);
    this.agents = [...new Set([...this.roamers.keys(), ...this.picks.keys()])];
  }

  /**
   * @param {number} observer
   * @returns {Frames | undefined}
   */
  framesOf(observer) {
    return this.observers[observer];
  }

  /** @param {number} time */
  pointsAt(time) {
    return [...this.points.values()].flatMap((history) => {
      const point = latest(history, time);
      const strength = point ? strengthAt(point, time) : null;
      return point && strength !== null ? { name: point.name, at: point.at, strength } : [];
    });
  }

  /** @param {number} time */
  roamersAt(time) {
    return [...this.roamers.values()].flatMap((history) => latest(history, time) ?? []);
  }

  /** When something happens on the map. */
  mapTimes() {
    const records = [...this.roamers.values(), ...this.picks.values(), this.rings];
    return records.flat().map((record) => record.time);
  }

  /** @param {string} agent */
  pickTimes(agent) {
    return this.picks.get(agent)?.map((pick) => pick.time) ?? [];
  }
}
