// Observers and their candidates in the scene.

import { bandOf, differencesAt } from "./crowd_panel.js";
import { share } from "./dom.js";
import { ESSENTIAL, towards } from "./drawing.js";
import { WHOLE_SCORE } from "./run.js";

/** @import { Pixel } from "./camera.js" */
/** @import { Frames } from "./frames.js" */
/** @import { Candidate, Moment, Run, Sight, Step, Vector } from "./run.js" */
/** @import { Side } from "./side.js" */
/** @import { Drawing } from "./drawing.js" */

const TRAIL_MS = 4000;
const TRAIL_POINTS = 12;
export const RING_MS = 1500;
/** A bearing has no distance, so it is drawn this many pixels away. */
const BEARING_REACH = 80;
const MOST_CONES = 6;

/**
 * Part of the way to the next step's place, so that playing is smooth.
 * @param {Frames} frames
 * @param {number} time
 * @param {(frame: number) => Vector | null | undefined} placeAt
 */
function placeBetween(frames, time, placeAt) {
  const frame = frames.frameAt(time);
  const [step, next] = [frames.steps[frame], frames.steps[frame + 1]];
  const from = step && placeAt(frame);
  const to = next && frames.stayAt(next.time) === frames.stayAt(time) && placeAt(frame + 1);
  if (!from || !to) return from ?? null;
  const part = (time - step.time) / (next.time - step.time);
  return /** @type {Vector} */ (from.map((x, axis) => x + (to[axis] - x) * part));
}

/** One observer at one time, in pixels. */
class ObserverView {
  /**
   * @param {Drawing} drawing
   * @param {Frames} frames
   * @param {number} time
   */
  constructor(drawing, frames, time) {
    this.camera = drawing.camera;
    this.frames = frames;
    this.time = time;
    this.frame = frames.frameAt(time);
    this.step = frames.steps[this.frame];
    this.pixel = this.pixelAt(time);
    const target = this.step?.target ?? null;
    this.target = target === null ? null : frames.names[target];
  }

  /** @param {number} time */
  pixelAt(time) {
    const place = placeBetween(this.frames, time, (frame) => this.frames.steps[frame].at);
    return place && this.camera.shows(place) ? this.camera.pixel(place) : null;
  }

  /**
   * @param {number} who
   * @param {number} time
   */
  pixelOf(who, time = this.time) {
    const kind = this.frames.candidate(who, this.frames.frameAt(time))?.kind;
    const at = placeBetween(this.frames, time, (frame) => this.frames.candidate(who, frame)?.at);
    if (at && kind === "Point") return this.camera.shows(at) ? this.camera.pixel(at) : null;
    if (!at || !this.pixel || kind !== "Bearing") return null;
    return towards(this.pixel, this.camera.heading(at), BEARING_REACH);
  }
}

/**
 * @param {Drawing} drawing
 * @param {string} className
 * @param {number} time
 * @param {(time: number) => Pixel | null} pixelAt
 */
function drawTrail(drawing, className, time, pixelAt) {
  const pixels = [];
  for (let back = 0; back <= TRAIL_POINTS; back++) {
    const pixel = pixelAt(time - (back * TRAIL_MS) / TRAIL_POINTS);
    if (!pixel) break;
    pixels.push(pixel);
  }
  drawing.line(className, pixels);
}

/**
 * Without a sight of its own, the cone is where the angle gate has fallen half of its way.
 * @param {Drawing} drawing
 * @param {Pixel} pixel
 * @param {Step} step
 * @param {Sight | undefined} sight
 * @param {string} className
 */
function drawCone(drawing, pixel, step, sight, className) {
  const { camera } = drawing;
  const range = Math.min(sight?.range || Infinity, step.maxRange ?? 0) * camera.scale;
  const half =
    sight && sight.halfAngle < 180
      ? (sight.halfAngle * Math.PI) / 180
      : Math.acos(2 * 0.5 ** (1 / (step.sharpness ?? 0)) - 1);
  if (!step.forward) return;
  const heading = camera.heading(step.forward);
  const [left, ahead, right] = [-half, 0, half].map((turn) =>
    towards(pixel, heading + turn, range),
  );
  const arc = `A${range} ${range} 0 0 1`;
  drawing.add("path", `cone ${className}`, {
    d: `M${pixel}L${left}${arc} ${ahead}${arc} ${right}Z`,
  });
}

/**
 * @param {Drawing} drawing
 * @param {Pixel} pixel
 * @param {Step} step
 */
function drawRanges(drawing, pixel, step) {
  for (const [name, range] of Object.entries({
    full_range: step.fullRange,
    max_range: step.maxRange,
  })) {
    const radius = (range ?? 0) * drawing.camera.scale;
    drawing.circle("range", pixel, radius);
    if (radius > 40) drawing.label(towards(pixel, Math.PI / 2, radius - 6), name, "faint", -1);
  }
}

/**
 * A lost target's line goes to where it was last seen, and never to where it is.
 * @param {Drawing} drawing
 * @param {ObserverView} view
 * @param {string} className
 */
function drawTargetLine(drawing, view, className) {
  const { step, pixel } = view;
  if (!pixel || step.target === null) return;
  const seen = step.lost && step.seen ? drawing.camera.pixel(step.seen) : null;
  const end = step.lost ? seen : view.pixelOf(step.target);
  if (end) drawing.line(`gaze ${className} ${step.lost ? "lost" : ""}`, [pixel, end]);
  if (!end || className !== "own") return;
  for (let part = 0.1; part < 1; part += 0.1) {
    drawing.keepClear([
      pixel[0] + (end[0] - pixel[0]) * part,
      pixel[1] + (end[1] - pixel[1]) * part,
    ]);
  }
  if (seen) {
    drawing.circle("last-seen", seen, 6);
    drawing.label(seen, "last seen", "target", ESSENTIAL);
  }
}

/**
 * @param {Drawing} drawing
 * @param {ObserverView} view
 * @param {Candidate} candidate
 * @param {boolean} isChosen
 */
function drawCandidate(drawing, view, candidate, isChosen) {
  const { who, name, score } = candidate;
  const pixel = view.pixelOf(who);
  if (!pixel) return;
  const isTarget = who === view.step.target && !view.step.lost;
  const state = isTarget ? "target" : score === null ? "ineligible" : "eligible";
  const radius = 3.5 + (4 * (score ?? 0)) / WHOLE_SCORE;
  if (candidate.kind === "Point") {
    drawTrail(drawing, `trail ${state}`, view.time, (time) => view.pixelOf(who, time));
  } else if (view.pixel) {
    drawing.line("bearing", [view.pixel, pixel]);
  }
  if (isChosen) drawing.circle("chosen", pixel, radius + 4);
  const marker = drawing.circle(`candidate ${state}`, pixel, radius);
  marker.dataset.candidate = name;
  drawing.tip(marker, score === null ? `${name} ${candidate.whyNot}` : `${name} ${share(score)}`);
  drawing.keepClear(pixel);
  const words = candidate.eligibility === "Resting" ? `${name}, resting` : name;
  drawing.label(pixel, words, state, isTarget || isChosen ? ESSENTIAL : (score ?? 0));
}

/**
 * @param {Drawing} drawing
 * @param {ObserverView} view
 */
function drawEvents(drawing, view) {
  for (const { time, who, strength } of view.frames.events) {
    const age = (view.time - time) / RING_MS;
    const pixel = age >= 0 && age < 1 && view.pixelOf(who);
    if (!pixel) continue;
    for (const reach of [1, 0.6]) {
      drawing.circle("ring", pixel, 6 + reach * (10 + 50 * strength * age)).style.opacity =
        `${1 - age}`;
    }
  }
}

/**
 * @param {Drawing} drawing
 * @param {ObserverView} view
 * @param {string} name
 * @param {boolean} isOwn
 * @param {string} band its target's colour, if it is one of a crowd
 */
function drawObserver(drawing, { pixel, step }, name, isOwn, band) {
  if (!pixel) return;
  if (step.awareness !== null) {
    drawing.circle("awareness empty", pixel, 13);
    const meter = drawing.circle("awareness", pixel, 13);
    meter.setAttribute("pathLength", String(WHOLE_SCORE));
    meter.setAttribute("stroke-dasharray", `${step.awareness} ${WHOLE_SCORE}`);
  }
  const degrees = step.forward ? (drawing.camera.heading(step.forward) * 180) / Math.PI : 0;
  const marker = drawing.add("path", `observer ${isOwn ? "own" : `other ${band}`}`, {
    d: "M10 0L-7 7.5L-3 0L-7 -7.5Z",
    transform: `translate(${pixel}) rotate(${degrees}) scale(${isOwn ? 1.1 : 0.7})`,
  });
  marker.dataset.observer = name;
  drawing.tip(marker, name);
  drawing.keepClear(pixel);
  if ((isOwn || !band) && !drawing.labels.some((label) => label.words === name)) {
    drawing.label(pixel, name, isOwn ? "own" : "faint", isOwn ? ESSENTIAL : 0);
  }
}

/**
 * What a crowd looks at, named where several of it do.
 * @param {Drawing} drawing
 * @param {Run} run
 * @param {ObserverView[]} views
 */
function drawCrowdTargets(drawing, run, views) {
  /** @type {Map<string, ObserverView[]>} */
  const watchers = new Map();
  for (const view of views) {
    if (view.target === null || view.step.lost) continue;
    if (!watchers.get(view.target)?.push(view)) watchers.set(view.target, [view]);
  }
  for (const [name, [view, ...others]] of watchers) {
    const who = view.step.target ?? 0;
    const pixel = view.frames.candidate(who, view.frame)?.kind === "Point" && view.pixelOf(who);
    if (!pixel) continue;
    if (!run.observers.includes(name)) drawing.circle(`watched ${bandOf(run, name)}`, pixel, 7);
    if (others.length > 1) drawing.label(pixel, name, "own", ESSENTIAL + others.length);
  }
}

/**
 * Candidates are drawn as the chosen observer has them.
 * @param {Drawing} drawing
 * @param {Run} run
 * @param {Side} side
 * @param {Moment} moment
 */
export function drawObservers(drawing, run, side, moment) {
  const names = run.observers;
  const bandFor = (/** @type {ObserverView} */ view) => (run.crowd ? bandOf(run, view.target) : "");
  const views = side.observers.map((frames) => new ObserverView(drawing, frames, moment.time));
  const own = views[moment.observer];
  for (const [number, view] of views.entries()) {
    const className = view === own ? "own" : "other";
    const sight = side.sights.find(({ name }) => name === names[number]);
    if (view.pixel && (view === own || views.length <= MOST_CONES)) {
      drawCone(drawing, view.pixel, view.step, sight, className);
    }
    drawTargetLine(drawing, view, view === own ? className : `other ${bandFor(view)}`);
  }
  if (own?.pixel) {
    drawRanges(drawing, own.pixel, own.step);
    drawTrail(drawing, "trail", moment.time, (time) => own.pixelAt(time));
    drawEvents(drawing, own);
    for (const candidate of own.frames.candidates(own.frame).reverse()) {
      drawCandidate(drawing, own, candidate, candidate.name === moment.candidate);
    }
  }
  for (const { observer } of run.crowd ? differencesAt(run, moment.time) : []) {
    const pixel = views[names.indexOf(observer)]?.pixel;
    if (pixel) drawing.circle("differs", pixel, 10);
  }
  for (const [number, view] of views.entries()) {
    drawObserver(drawing, view, names[number], view === own, bandFor(view));
  }
  if (run.crowd && !own) drawCrowdTargets(drawing, run, views);
}
