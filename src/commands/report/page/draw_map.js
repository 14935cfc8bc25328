// The map in the scene: points by strength, links, roamers' paths, noises and predictions.

import { RING_MS } from "./draw_observers.js";
import { ESSENTIAL } from "./drawing.js";
import { latest, walkedTo } from "./side.js";

/** @import { Moment, Roamer } from "./run.js" */
/** @import { Side } from "./side.js" */
/** @import { Drawing } from "./drawing.js" */

/** Points are drawn as one path a shade, since there may be thousands. */
export const SHADES = 6;
const PREDICTION_MS = 6000;
const POINTS_NAMED = 16;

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
 * @param {Moment} moment
 * @param {number} strongest
 */
function drawPoints(drawing, side, { time, point }, strongest) {
  const points = side
    .pointsAt(time)
    .filter(({ at }) => drawing.camera.shows(at))
    .sort((a, b) => b.strength - a.strength);
  const goals = side.roamersAt(time).map((roamer) => roamer.goal);
  const size = Math.max(1.5, Math.min(7, 90 / Math.sqrt(points.length)));
  const paths = Array(SHADES).fill("");
  for (const [rank, { name, at, strength }] of points.entries()) {
    const pixel = drawing.camera.pixel(at);
    const shade = Math.min(SHADES - 1, Math.floor((SHADES * strength) / strongest));
    const half = size * (0.75 + (0.6 * shade) / SHADES);
    paths[shade] += `M${pixel}m0 ${-half}l${half} ${half} ${-half} ${half} ${-half} ${-half}z`;
    const standsOut = rank < 3 && strength > points[POINTS_NAMED]?.strength;
    if (name === point) {
      drawing.circle("chosen", pixel, half + 4);
      drawing.label(pixel, name, "own", ESSENTIAL);
    } else if (goals.includes(name) || standsOut || points.length <= POINTS_NAMED) {
      drawing.label(pixel, name, "faint", goals.includes(name) ? 2 : 1);
    }
  }
  for (const [shade, d] of paths.entries()) drawing.add("path", `points shade${shade}`, { d });
}

/**
 * @param {Drawing} drawing
 * @param {Side} side
 * @param {number} time
 */
function drawLinks(drawing, side, time) {
  const { camera } = drawing;
  let d = "";
  for (const history of side.links.values()) {
    const link = latest(history, time);
    if (!link || link.state === "gone" || !(camera.shows(link.at) || camera.shows(link.to)))
      continue;
    const [[x1, y1], [x2, y2]] = [camera.pixel(link.at), camera.pixel(link.to)];
    const [x, y] = [(x1 + x2) / 2, (y1 + y2) / 2];
    if (link.state === "open") {
      d += `M${x1} ${y1}L${x2} ${y2}`;
      continue;
    }
    drawing.add("path", "shut", { d: `M${x1} ${y1}L${x2} ${y2}` });
    drawing.add("path", "door", { d: `M${x - 4} ${y - 4}l8 8m0 -8l-8 8` });
    drawing.label([x, y], `${link.name}, shut`, "heard", 3);
  }
  if (d) drawing.add("path", "links", { d });
}

/**
 * Along links, the way ahead is where the records show that it went on to walk.
 * @param {Side} side
 * @param {Roamer} roamer
 * @param {number} time
 */
function wayAhead(side, roamer, time) {
  const goal = roamer.goal && latest(side.points.get(roamer.goal) ?? [], time);
  if (!goal) return [];
  const later = side.roamers.get(roamer.name)?.filter((record) => record.time > time) ?? [];
  const end = later.findIndex((record) => record.goal !== roamer.goal);
  const places = later.map((record) => record.at);
  if (!side.links.size) return [goal.at];
  return end < 0 ? [...places, goal.at] : places.slice(0, end + 1);
}

/**
 * @param {Drawing} drawing
 * @param {Side} side
 * @param {Moment} moment
 * @param {string[]} observers who are drawn already
 */
function drawRoamers(drawing, side, { time, agent }, observers) {
  const { camera } = drawing;
  for (const roamer of side.roamersAt(time)) {
    if (!camera.shows(walkedTo(roamer, time))) continue;
    const pixel = camera.pixel(walkedTo(roamer, time));
    const past = side.roamers.get(roamer.name)?.filter((record) => record.time <= time) ?? [];
    const since = past.map((record) => camera.shows(record.at)).lastIndexOf(false);
    const ahead = wayAhead(side, roamer, time).map((place) => camera.pixel(place));
    const route = roamer.name === agent ? "route own" : "route";
    drawing.line(route, [
      ...past.slice(Math.max(since, 0)).map((record) => camera.pixel(record.at)),
      pixel,
    ]);
    if (ahead.length) drawing.line(`${route} ahead`, [pixel, ...ahead]);
    if (observers.includes(roamer.name)) continue;
    const marker = drawing.circle("roamer", pixel, 6);
    marker.dataset.agent = roamer.name;
    drawing.tip(marker, roamer.name);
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
 * @param {Moment} moment
 * @param {number} strongest
 */
export function drawMap(drawing, side, observers, moment, strongest) {
  drawLinks(drawing, side, moment.time);
  if (side.points.size) drawPoints(drawing, side, moment, strongest);
  drawRoamers(drawing, side, moment, observers);
  drawClues(drawing, side, moment.time);
}
