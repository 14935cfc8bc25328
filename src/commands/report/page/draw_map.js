// The map in the scene: points by strength, roamers' paths, noises and predictions.

import { RING_MS } from "./draw_observers.js";
import { latest, walkedTo } from "./side.js";

/** @import { Side } from "./side.js" */
/** @import { Drawing } from "./drawing.js" */

/** Points are drawn as one path a shade, since there may be thousands. */
export const SHADES = 6;
const PREDICTION_MS = 6000;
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
 * @param {Drawing} drawing
 * @param {Side} side
 * @param {number} time
 * @param {number} strongest
 */
function drawPoints(drawing, side, time, strongest) {
  const points = side.pointsAt(time).sort((a, b) => b.strength - a.strength);
  const goals = side.roamersAt(time).map((roamer) => roamer.goal);
  const size = Math.max(1.5, Math.min(7, 90 / Math.sqrt(points.length)));
  const paths = Array(SHADES).fill("");
  for (const [rank, { name, at, strength }] of points.entries()) {
    const pixel = drawing.camera.pixel(at);
    const shade = Math.min(SHADES - 1, Math.floor((SHADES * strength) / strongest));
    const half = size * (0.75 + (0.6 * shade) / SHADES);
    paths[shade] += `M${pixel}m0 ${-half}l${half} ${half} ${-half} ${half} ${-half} ${-half}z`;
    const standsOut = rank < 3 && strength > points[POINTS_NAMED]?.strength;
    if (goals.includes(name) || standsOut || points.length <= POINTS_NAMED) {
      drawing.label(pixel, name, "faint", goals.includes(name) ? 2 : 1);
    }
  }
  for (const [shade, d] of paths.entries()) drawing.add("path", `points shade${shade}`, { d });
}

/**
 * @param {Drawing} drawing
 * @param {Side} side
 * @param {number} time
 * @param {string[]} observers who are drawn already
 */
function drawRoamers(drawing, side, time, observers) {
  const { camera } = drawing;
  for (const roamer of side.roamersAt(time)) {
    const pixel = camera.pixel(walkedTo(roamer, time));
    const past = side.roamers.get(roamer.name)?.filter((record) => record.time <= time) ?? [];
    const goal = roamer.goal && latest(side.points.get(roamer.goal) ?? [], time);
    drawing.line("route", [...past.map((record) => camera.pixel(record.at)), pixel]);
    if (goal) drawing.line("route ahead", [pixel, camera.pixel(goal.at)]);
    if (observers.includes(roamer.name)) continue;
    drawing.tip(drawing.circle("roamer", pixel, 6), roamer.name);
    drawing.keepClear(pixel);
    drawing.label(pixel, roamer.name, "own", 3);
  }
}

/**
 * @param {Drawing} drawing
 * @param {Side} side
 * @param {number} time
 */
function drawClues(drawing, side, time) {
  const { camera } = drawing;
  for (const ring of side.rings) {
    const age = (time - ring.time) / RING_MS;
    if (age < 0 || age >= 1) continue;
    const pixel = camera.pixel(ring.at);
    const reach = Math.max(ring.radius * camera.scale, 14) * Math.min(1, 0.3 + 1.5 * age);
    drawing.circle("ring", pixel, reach).style.opacity = `${1 - age}`;
    if (ring.name) drawing.label(pixel, ring.name, "heard", 4);
  }
  for (const prediction of side.predictions) {
    if (time < prediction.time || time >= prediction.time + PREDICTION_MS) continue;
    const pixel = camera.pixel(prediction.at);
    drawing.line("prediction", [camera.pixel(prediction.from), pixel]);
    drawing.circle("prediction", pixel, 6);
    drawing.keepClear(pixel);
    drawing.label(pixel, `${prediction.name}?`, "heard", 4);
  }
}

/**
 * @param {Drawing} drawing
 * @param {Side} side
 * @param {string[]} observers
 * @param {number} time
 * @param {number} strongest
 */
export function drawMap(drawing, side, observers, time, strongest) {
  drawRoamers(drawing, side, time, observers);
  if (side.points.size) drawPoints(drawing, side, time, strongest);
  drawClues(drawing, side, time);
}
