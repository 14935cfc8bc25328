// One side of the report: its observers, its view and its map.

import { lastUpTo } from "./delta_rows.js";
import { Frames } from "./frames.js";

/** @import { Columns, Placed, SceneItem, Roamer, Vector, WrittenSide } from "./run.js" */

/**
 * Each thing's records, in order.
 * @template {Placed} T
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
  }

  /**
   * Between its records, a point's strength drifts back to its base at a steady rate.
   * @param {number} time
   */
  pointsAt(time) {
    return [...this.points.values()].flatMap((history) => {
      const point = latest(history, time);
      if (!point || point.strength === null) return [];
      const excess = point.strength - point.base;
      const left = Math.max(0, Math.abs(excess) - (point.decay * (time - point.time)) / 1000);
      return { name: point.name, at: point.at, strength: point.base + Math.sign(excess) * left };
    });
  }

  /** @param {number} time */
  roamersAt(time) {
    return [...this.roamers.values()].flatMap((history) => latest(history, time) ?? []);
  }

  /** When something happens on the map. */
  mapTimes() {
    return [...this.roamers.values(), this.rings].flat().map((record) => record.time);
  }
}
