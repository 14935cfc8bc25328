// Looks down on the world. Both sides of a comparison share one, so that they line up.

import { WHOLE_SCORE } from "./run.js";

/** @import { Run, Vector } from "./run.js" */
/** @import { Side } from "./side.js" */
/** @typedef {[number, number]} Pixel */

/** For each axis that is up: the one to the right, and the one up the page if right-handed. */
const GROUNDS = {
  x: { up: 0, right: 1, ahead: 2, sign: 1 },
  y: { up: 1, right: 0, ahead: 2, sign: -1 },
  z: { up: 2, right: 0, ahead: 1, sign: 1 },
};
const FRAMES_SAMPLED = 200;
const MARGIN = 36;

/**
 * The places worth seeing: not those of a candidate while it is of little interest.
 * @param {Side} side
 * @param {number} observer
 */
function* placesOfNote(side, observer) {
  for (const box of side.occluders) yield* [box.min, box.max];
  for (const history of [...side.points.values(), ...side.roamers.values()]) {
    for (const record of history) yield record.at;
  }
  for (const [number, frames] of side.observers.entries()) {
    const stride = Math.ceil(frames.steps.length / FRAMES_SAMPLED);
    for (let frame = 0; frame < frames.steps.length; frame += stride) {
      const step = frames.steps[frame];
      if (step.at) yield step.at;
      for (const { at, kind, score, who } of number === observer ? frames.candidates(frame) : []) {
        const matters = who === step.target || (score ?? 0) > WHOLE_SCORE / 4;
        if (at && kind === "Point" && matters) yield at;
      }
    }
  }
}

/**
 * The heights that many of the map's points share, from the lowest.
 * @param {number[]} heights
 * @param {number} metre
 */
function floorsAmong(heights, metre) {
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (const height of heights) {
    const level = Math.round(height / metre) * metre;
    counts.set(level, (counts.get(level) ?? 0) + 1);
  }
  /** @type {number[]} */
  const floors = [];
  for (const [level, count] of [...counts].sort((a, b) => b[1] - a[1])) {
    const isApart = floors.every((floor) => Math.abs(floor - level) >= 2 * metre);
    if (isApart && count >= Math.max(2, heights.length / 10)) floors.push(level);
  }
  return floors.sort((a, b) => a - b);
}

export class Camera {
  /**
   * @param {Run} run
   * @param {Side[]} sides
   */
  constructor(run, sides) {
    const up = run.up ?? sides[0].world?.name;
    this.sides = sides;
    this.ground = up === "x" || up === "y" ? GROUNDS[up] : GROUNDS.z;
    this.sign = this.ground.sign * (run.mirrored ? -1 : 1);
    this.unitsPerMeter = sides[0].world?.unitsPerMeter;
    this.centre = [0, 0];
    this.extent = [1, 1];
    this.size = [1, 1];
    const heights = [...sides[0].points.values()].map(([point]) => point.at[this.ground.up]);
    this.floors = floorsAmong(heights, this.unitsPerMeter || 1);
    /** The one that is shown, or -1 for all. */
    this.floor = -1;
  }

  /**
   * A place is on the highest floor that is not well above it.
   * @param {Vector} place
   */
  shows(place) {
    const height = place[this.ground.up] + (this.unitsPerMeter || 1) / 2;
    const below = this.floors.filter((floor) => floor <= height).length;
    return this.floor < 0 || this.floor === Math.max(below - 1, 0);
  }

  /**
   * Whether a box is only there to stand on, so that it must not hide what is on it.
   * @param {Vector} min
   * @param {Vector} max
   */
  isFloorSlab(min, max) {
    const { up } = this.ground;
    return this.floors.length > 1 && max[up] - min[up] < (this.unitsPerMeter || 1);
  }

  /**
   * Whether something that reaches from one place up to another stands in the way on that floor.
   * @param {Vector} min
   * @param {Vector} max
   */
  showsBetween(min, max) {
    const height = this.floors[this.floor] + (this.unitsPerMeter || 1) / 2;
    return this.floor < 0 || (min[this.ground.up] <= height && height <= max[this.ground.up]);
  }

  /**
   * On the ground, with the second part running down the page.
   * @param {Vector} vector
   * @returns {Pixel}
   */
  flatten(vector) {
    return [vector[this.ground.right], -this.sign * vector[this.ground.ahead]];
  }

  /** @param {number} observer */
  fit(observer) {
    const pixels = this.sides
      .flatMap((side) => [...placesOfNote(side, observer)])
      .map((place) => this.flatten(place));
    const least = 6 * (this.unitsPerMeter || 1);
    for (const axis of [0, 1]) {
      const parts = pixels.length ? pixels.map((pixel) => pixel[axis]) : [0];
      const low = parts.reduce((a, b) => Math.min(a, b));
      const high = parts.reduce((a, b) => Math.max(a, b));
      this.centre[axis] = (low + high) / 2;
      this.extent[axis] = Math.max((high - low) * 1.1, least);
    }
  }

  /** Pixels to a unit. */
  get scale() {
    const along = (/** @type {number} */ axis) =>
      Math.max(this.size[axis] - 2 * MARGIN, MARGIN) / this.extent[axis];
    return Math.min(along(0), along(1));
  }

  /**
   * @param {Vector} place
   * @returns {Pixel}
   */
  pixel(place) {
    const [x, y] = this.flatten(place);
    const { scale, centre, size } = this;
    return [size[0] / 2 + (x - centre[0]) * scale, size[1] / 2 + (y - centre[1]) * scale];
  }

  /**
   * Radians, clockwise from the right.
   * @param {Vector} direction
   */
  heading(direction) {
    const [x, y] = this.flatten(direction);
    return Math.atan2(y, x);
  }

  /** @param {number} factor */
  zoom(factor) {
    this.extent = this.extent.map((length) => length / factor);
  }

  /** @param {Pixel} pixels */
  pan(pixels) {
    this.centre = this.centre.map((x, axis) => x - pixels[axis] / this.scale);
  }

  get axesInWords() {
    const { right, ahead } = this.ground;
    return `${"xyz"[right]} →  ${"xyz"[ahead]} ${this.sign > 0 ? "↑" : "↓"}`;
  }
}
