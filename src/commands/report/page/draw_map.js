// The map in the scene: points by strength, roamers' paths, noises and guesses.

import { RING_MS } from "./draw_watchers.js";
import { latest, walkedTo } from "./side.js";

/** @import { Side } from "./side.js" */
/** @import { Sketch } from "./sketch.js" */

/** Points are drawn as one path a shade, since there may be thousands. */
export const SHADES = 6;
const GUESS_MS = 6000;
const POINTS_NAMED = 12;

/**
 * The most that any point of the run ever has, so that a colour always means the same.
 * @param {Side[]} sides
 */
export function strongestIn(sides) {
  const records = sides.flatMap((side) => [...side.points.values()].flat());
  return records.reduce((most, point) => Math.max(most, point.strength ?? 0), 0) || 1;
}

/**
 * @param {Sketch} sketch
 * @param {Side} side
 * @param {number} time
 * @param {number} strongest
 */
function drawPoints(sketch, side, time, strongest) {
  const points = side.pointsAt(time).sort((a, b) => b.strength - a.strength);
  const goals = side.roamersAt(time).map((roamer) => roamer.goal);
  const size = Math.max(1.5, Math.min(7, 90 / Math.sqrt(points.length)));
  const paths = Array(SHADES).fill("");
  for (const [rank, { name, at, strength }] of points.entries()) {
    const spot = sketch.camera.spot(at);
    const shade = Math.min(SHADES - 1, Math.floor((SHADES * strength) / strongest));
    const half = size * (0.75 + (0.6 * shade) / SHADES);
    paths[shade] += `M${spot}m0 ${-half}l${half} ${half} ${-half} ${half} ${-half} ${-half}z`;
    const standsOut = rank < 3 && strength > points[POINTS_NAMED]?.strength;
    if (goals.includes(name) || standsOut || points.length <= POINTS_NAMED) {
      sketch.label(spot, name, "faint", goals.includes(name) ? 2 : 1);
    }
  }
  for (const [shade, d] of paths.entries()) sketch.add("path", `points shade${shade}`, { d });
}

/**
 * @param {Sketch} sketch
 * @param {Side} side
 * @param {number} time
 * @param {string[]} observers who are drawn already
 */
function drawRoamers(sketch, side, time, observers) {
  const { camera } = sketch;
  for (const roamer of side.roamersAt(time)) {
    const spot = camera.spot(walkedTo(roamer, time));
    const past = side.roamers.get(roamer.name)?.filter((record) => record.time <= time) ?? [];
    const goal = roamer.goal && latest(side.points.get(roamer.goal) ?? [], time);
    sketch.line("route", [...past.map((record) => camera.spot(record.at)), spot]);
    if (goal) sketch.line("route ahead", [spot, camera.spot(goal.at)]);
    if (observers.includes(roamer.name)) continue;
    sketch.tip(sketch.circle("roamer", spot, 6), roamer.name);
    sketch.keepClear(spot);
    sketch.label(spot, roamer.name, "own", 3);
  }
}

/**
 * @param {Sketch} sketch
 * @param {Side} side
 * @param {number} time
 */
function drawClues(sketch, side, time) {
  const { camera } = sketch;
  for (const ring of side.rings) {
    const age = (time - ring.time) / RING_MS;
    if (age < 0 || age >= 1) continue;
    const spot = camera.spot(ring.at);
    const reach = Math.max(ring.radius * camera.scale, 14) * Math.min(1, 0.3 + 1.5 * age);
    sketch.circle("ring", spot, reach).style.opacity = `${1 - age}`;
    if (ring.name) sketch.label(spot, ring.name, "heard", 4);
  }
  for (const guess of side.guesses) {
    if (time < guess.time || time >= guess.time + GUESS_MS) continue;
    const spot = camera.spot(guess.at);
    sketch.line("guess", [camera.spot(guess.from), spot]);
    sketch.circle("guess", spot, 6);
    sketch.keepClear(spot);
    sketch.label(spot, `${guess.name}?`, "heard", 4);
  }
}

/**
 * @param {Sketch} sketch
 * @param {Side} side
 * @param {string[]} observers
 * @param {number} time
 * @param {number} strongest
 */
export function drawMap(sketch, side, observers, time, strongest) {
  drawRoamers(sketch, side, time, observers);
  if (side.points.size) drawPoints(sketch, side, time, strongest);
  drawClues(sketch, side, time);
}
