// Observers and their candidates in the scene.

import { share } from "./dom.js";
import { WHOLE_SCORE } from "./run.js";
import { ESSENTIAL, towards } from "./sketch.js";

/** @import { Spot } from "./camera.js" */
/** @import { Reel } from "./reel.js" */
/** @import { Candidate, Moment, Sight, Step, Vector } from "./run.js" */
/** @import { Side } from "./side.js" */
/** @import { Sketch } from "./sketch.js" */

const TRAIL_MS = 4000;
const TRAIL_POINTS = 12;
export const RING_MS = 1500;
/** A bearing has no distance, so it is drawn this many pixels away. */
const BEARING_REACH = 80;
const MOST_CONES = 6;

/**
 * Part of the way to the next step's place, so that playing is smooth.
 * @param {Reel} reel
 * @param {number} time
 * @param {(frame: number) => Vector | null | undefined} placeAt
 */
function placeBetween(reel, time, placeAt) {
  const frame = reel.frameAt(time);
  const [step, next] = [reel.steps[frame], reel.steps[frame + 1]];
  const from = step && placeAt(frame);
  const to = next && placeAt(frame + 1);
  if (!from || !to) return from ?? null;
  const part = (time - step.time) / (next.time - step.time);
  return /** @type {Vector} */ (from.map((x, axis) => x + (to[axis] - x) * part));
}

/** One observer at one time, in pixels. */
class Watcher {
  /**
   * @param {Sketch} sketch
   * @param {Reel} reel
   * @param {number} time
   */
  constructor(sketch, reel, time) {
    this.camera = sketch.camera;
    this.reel = reel;
    this.time = time;
    this.frame = reel.frameAt(time);
    this.step = reel.steps[this.frame];
    this.spot = this.spotAt(time);
  }

  /** @param {number} time */
  spotAt(time) {
    const place = placeBetween(this.reel, time, (frame) => this.reel.steps[frame].at);
    return place && this.camera.spot(place);
  }

  /**
   * @param {number} who
   * @param {number} time
   */
  spotOf(who, time = this.time) {
    const kind = this.reel.candidate(who, this.reel.frameAt(time))?.kind;
    const at = placeBetween(this.reel, time, (frame) => this.reel.candidate(who, frame)?.at);
    if (at && kind === "Point") return this.camera.spot(at);
    if (!at || !this.spot || kind !== "Bearing") return null;
    return towards(this.spot, this.camera.heading(at), BEARING_REACH);
  }
}

/**
 * @param {Sketch} sketch
 * @param {string} className
 * @param {number} time
 * @param {(time: number) => Spot | null} spotAt
 */
function drawTrail(sketch, className, time, spotAt) {
  const spots = [];
  for (let back = 0; back <= TRAIL_POINTS; back++) {
    const spot = spotAt(time - (back * TRAIL_MS) / TRAIL_POINTS);
    if (!spot) break;
    spots.push(spot);
  }
  sketch.line(className, spots);
}

/**
 * Without a sight of its own, the cone is where the angle gate has fallen half of its way.
 * @param {Sketch} sketch
 * @param {Spot} spot
 * @param {Step} step
 * @param {Sight | undefined} sight
 * @param {string} className
 */
function drawCone(sketch, spot, step, sight, className) {
  const { camera } = sketch;
  const range = Math.min(sight?.range || Infinity, step.maxRange ?? 0) * camera.scale;
  const half =
    sight && sight.halfAngle < 180
      ? (sight.halfAngle * Math.PI) / 180
      : Math.acos(2 * 0.5 ** (1 / (step.sharpness ?? 0)) - 1);
  if (!step.forward) return;
  const heading = camera.heading(step.forward);
  const [left, ahead, right] = [-half, 0, half].map((turn) => towards(spot, heading + turn, range));
  const arc = `A${range} ${range} 0 0 1`;
  sketch.add("path", `cone ${className}`, { d: `M${spot}L${left}${arc} ${ahead}${arc} ${right}Z` });
}

/**
 * @param {Sketch} sketch
 * @param {Spot} spot
 * @param {Step} step
 */
function drawRanges(sketch, spot, step) {
  for (const [name, range] of Object.entries({
    full_range: step.fullRange,
    max_range: step.maxRange,
  })) {
    const radius = (range ?? 0) * sketch.camera.scale;
    sketch.circle("range", spot, radius);
    if (radius > 40) sketch.label(towards(spot, Math.PI / 2, radius - 6), name, "faint", -1);
  }
}

/**
 * A lost target's line goes to where it was last seen, and never to where it is.
 * @param {Sketch} sketch
 * @param {Watcher} watcher
 * @param {string} className
 */
function drawGaze(sketch, watcher, className) {
  const { step, spot } = watcher;
  if (!spot || step.target === null) return;
  const seen = step.lost && step.seen ? sketch.camera.spot(step.seen) : null;
  const end = step.lost ? seen : watcher.spotOf(step.target);
  if (end) sketch.line(`gaze ${className} ${step.lost ? "lost" : ""}`, [spot, end]);
  if (!end || className !== "own") return;
  for (let part = 0.1; part < 1; part += 0.1) {
    sketch.keepClear([spot[0] + (end[0] - spot[0]) * part, spot[1] + (end[1] - spot[1]) * part]);
  }
  if (seen) {
    sketch.circle("last-seen", seen, 6);
    sketch.label(seen, "last seen", "target", ESSENTIAL);
  }
}

/**
 * @param {Sketch} sketch
 * @param {Watcher} watcher
 * @param {Candidate} candidate
 * @param {boolean} isChosen
 */
function drawCandidate(sketch, watcher, candidate, isChosen) {
  const { who, name, score } = candidate;
  const spot = watcher.spotOf(who);
  if (!spot) return;
  const isTarget = who === watcher.step.target && !watcher.step.lost;
  const state = isTarget ? "target" : score === null ? "ineligible" : "eligible";
  const radius = 3.5 + (4 * (score ?? 0)) / WHOLE_SCORE;
  if (candidate.kind === "Point") {
    drawTrail(sketch, `trail ${state}`, watcher.time, (time) => watcher.spotOf(who, time));
  } else if (watcher.spot) {
    sketch.line("bearing", [watcher.spot, spot]);
  }
  if (isChosen) sketch.circle("chosen", spot, radius + 4);
  const marker = sketch.circle(`candidate ${state}`, spot, radius);
  marker.dataset.candidate = name;
  sketch.tip(marker, score === null ? `${name} ${candidate.whyNot}` : `${name} ${share(score)}`);
  sketch.keepClear(spot);
  const words = candidate.eligibility === "Resting" ? `${name}, resting` : name;
  sketch.label(spot, words, state, isTarget || isChosen ? ESSENTIAL : (score ?? 0));
}

/**
 * @param {Sketch} sketch
 * @param {Watcher} watcher
 */
function drawEvents(sketch, watcher) {
  for (const { time, who, strength } of watcher.reel.events) {
    const age = (watcher.time - time) / RING_MS;
    const spot = age >= 0 && age < 1 && watcher.spotOf(who);
    if (!spot) continue;
    for (const reach of [1, 0.6]) {
      sketch.circle("ring", spot, 6 + reach * (10 + 50 * strength * age)).style.opacity =
        `${1 - age}`;
    }
  }
}

/**
 * @param {Sketch} sketch
 * @param {Watcher} watcher
 * @param {string} name
 * @param {boolean} isOwn
 */
function drawObserver(sketch, { spot, step }, name, isOwn) {
  if (!spot) return;
  const degrees = step.forward ? (sketch.camera.heading(step.forward) * 180) / Math.PI : 0;
  const marker = sketch.add("path", `observer ${isOwn ? "own" : "other"}`, {
    d: "M10 0L-7 7.5L-3 0L-7 -7.5Z",
    transform: `translate(${spot}) rotate(${degrees}) scale(${isOwn ? 1.1 : 0.7})`,
  });
  marker.dataset.observer = name;
  sketch.tip(marker, name);
  sketch.keepClear(spot);
  if (!sketch.labels.some((label) => label.words === name)) {
    sketch.label(spot, name, isOwn ? "own" : "faint", isOwn ? ESSENTIAL : 0);
  }
}

/**
 * Candidates are drawn as the chosen observer has them.
 * @param {Sketch} sketch
 * @param {Side} side
 * @param {string[]} names the observers'
 * @param {Moment} moment
 */
export function drawWatchers(sketch, side, names, moment) {
  const watchers = side.reels.map((reel) => new Watcher(sketch, reel, moment.time));
  const own = watchers[moment.observer];
  for (const [number, watcher] of watchers.entries()) {
    const className = watcher === own ? "own" : "other";
    const sight = side.sights.find(({ name }) => name === names[number]);
    if (watcher.spot && (watcher === own || watchers.length <= MOST_CONES)) {
      drawCone(sketch, watcher.spot, watcher.step, sight, className);
    }
    drawGaze(sketch, watcher, className);
  }
  if (own?.spot) {
    drawRanges(sketch, own.spot, own.step);
    drawTrail(sketch, "trail", moment.time, (time) => own.spotAt(time));
    drawEvents(sketch, own);
    for (const candidate of own.reel.candidates(own.frame).reverse()) {
      drawCandidate(sketch, own, candidate, candidate.name === moment.candidate);
    }
  }
  for (const [number, watcher] of watchers.entries()) {
    drawObserver(sketch, watcher, names[number], watcher === own);
  }
}
