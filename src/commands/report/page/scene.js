// The scene from above, which can be dragged, zoomed and clicked.

import { find } from "./dom.js";
import { drawMap, SHADES, strongestIn } from "./draw_map.js";
import { drawObservers } from "./draw_observers.js";
import { Drawing } from "./drawing.js";

/** @import { Camera } from "./camera.js" */
/** @import { GoTo, Moment, Run } from "./run.js" */
/** @import { Side } from "./side.js" */

const ZOOM_STEP = 1.4;
/** How near a point a click must be, in pixels. */
const CLICK_REACH = 12;

/**
 * The grid's squares are a round length, which the corner names.
 * @param {Drawing} drawing
 */
function drawGround(drawing) {
  const { camera } = drawing;
  const [width, height] = camera.size;
  const perUnit = camera.scale * (camera.unitsPerMeter || 1);
  const power = 10 ** Math.floor(Math.log10(45 / perUnit));
  const square = power * ([1, 2, 5].find((times) => times * power * perUnit >= 45) ?? 10);
  const pixels = square * perUnit;
  const [x0, y0] = camera.pixel([0, 0, 0]);
  let d = "";
  for (let x = x0 % pixels; x < width; x += pixels) d += `M${x} 0V${height}`;
  for (let y = y0 % pixels; y < height; y += pixels) d += `M0 ${y}H${width}`;
  drawing.add("path", "ground", { d });
  const length = `${Number(square.toPrecision(3))}${camera.unitsPerMeter ? " m" : ""}`;
  return `grid of ${length}   ${camera.axesInWords}`;
}

/**
 * @param {Drawing} drawing
 * @param {Side} side
 */
function drawOccluders(drawing, side) {
  for (const { name, min, max, wall } of side.occluders) {
    if (!drawing.camera.showsBetween(min, max)) continue;
    const [[x1, y1], [x2, y2]] = [drawing.camera.pixel(min), drawing.camera.pixel(max)];
    const ends = wall?.map((end) => drawing.camera.pixel(end));
    const d = ends ? `M${ends.join("L")}` : `M${x1} ${y1}H${x2}V${y2}H${x1}Z`;
    const kind = wall ? "wall" : drawing.camera.isFloorSlab(min, max) ? "slab" : "";
    drawing.tip(drawing.add("path", `occluder ${kind}`, { d }), name);
    drawing.label([(x1 + x2) / 2, wall ? (y1 + y2) / 2 : Math.min(y1, y2) + 6], name, "faint", -2);
  }
}

/**
 * @param {Drawing} drawing
 * @param {string} words
 * @param {number | null} strongest null without a map
 */
function drawKey(drawing, words, strongest) {
  const [width, height] = drawing.camera.size;
  drawing.taken.push({ left: 0, top: height - 22, width });
  drawing.add("text", "label faint key", { x: 12, y: height - 11 }, words);
  if (strongest === null) return;
  const left = width - 50 - 12 * SHADES;
  drawing.add("text", "label faint", { x: left - 36, y: height - 11 }, "strength 0");
  for (let shade = 0; shade < SHADES; shade++) {
    drawing.add("path", `points shade${shade}`, {
      d: `M${left + 12 * shade} ${height - 20}h12v10h-12z`,
    });
  }
  const most = `${Number(strongest.toPrecision(3))}`;
  drawing.add("text", "label faint key", { x: width - 44, y: height - 11 }, most);
}

export class Scene {
  /**
   * @param {Element} section
   * @param {Run} run
   * @param {Side} side
   * @param {Camera} camera
   * @param {GoTo} goTo
   */
  constructor(section, run, side, camera, goTo) {
    this.svg = find(section, ".scene", SVGSVGElement);
    this.side = side;
    this.run = run;
    this.camera = camera;
    this.strongest = strongestIn(camera.sides);
    /** @type {Moment | null} */
    this.moment = null;
    this.floors = find(section, ".floor", HTMLSelectElement);
    this.floors.hidden = camera.floors.length < 2;
    for (const height of camera.floors) this.floors.add(new Option(`Floor at ${height}`));
    this.listen(section, goTo);
  }

  /**
   * @param {Element} section
   * @param {GoTo} goTo
   */
  listen(section, goTo) {
    const { svg, camera } = this;
    for (const [selector, move] of Object.entries({
      ".zoom-in": () => camera.zoom(ZOOM_STEP),
      ".zoom-out": () => camera.zoom(1 / ZOOM_STEP),
      ".zoom-fit": () => camera.fit(this.moment?.observer ?? -1),
    })) {
      find(section, selector, HTMLElement).addEventListener("click", () => {
        move();
        goTo({});
      });
    }
    this.floors.addEventListener("change", () => {
      camera.floor = this.floors.selectedIndex - 1;
      goTo({});
    });
    svg.addEventListener("pointerdown", (event) => {
      svg.setPointerCapture(event.pointerId);
      goTo(this.choiceUnder(event));
    });
    svg.addEventListener("pointermove", (event) => {
      if (!svg.hasPointerCapture(event.pointerId)) return;
      camera.pan([event.movementX, event.movementY]);
      goTo({});
    });
    // A pinch comes as a wheel with Control. A plain wheel is left to scroll the page.
    svg.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      camera.zoom(event.deltaY < 0 ? 1.1 : 1 / 1.1);
      goTo({});
    });
  }

  /**
   * @param {PointerEvent} event
   * @returns {Partial<Moment>}
   */
  choiceUnder(event) {
    const { candidate, observer, agent } = /** @type {SVGElement} */ (event.target).dataset;
    if (candidate !== undefined) return { candidate, agent: null, point: null };
    if (agent !== undefined) return { agent };
    if (observer !== undefined) {
      const picks = this.side.agents.includes(observer);
      return { observer: this.run.observers.indexOf(observer), agent: picks ? observer : null };
    }
    const { left, top } = this.svg.getBoundingClientRect();
    const [nearest] = this.side
      .pointsAt(this.moment?.time ?? 0)
      .filter(({ at }) => this.camera.shows(at))
      .map(({ name, at }) => {
        const [x, y] = this.camera.pixel(at);
        return { name, away: Math.hypot(left + x - event.clientX, top + y - event.clientY) };
      })
      .sort((a, b) => a.away - b.away);
    return nearest?.away <= CLICK_REACH ? { point: nearest.name } : {};
  }

  /** @param {Moment} moment */
  show(moment) {
    const { svg, side, camera, run } = this;
    this.moment = moment;
    this.floors.selectedIndex = camera.floor + 1;
    svg.classList.toggle("one-of-many", Boolean(run.crowd) && moment.observer >= 0);
    camera.size = [svg.clientWidth, svg.clientHeight];
    const drawing = new Drawing(camera);
    const key = drawGround(drawing);
    drawOccluders(drawing, side);
    drawMap(drawing, side, run.observers, moment, this.strongest);
    drawObservers(drawing, run, side, moment);
    drawKey(drawing, key, side.points.size ? this.strongest : null);
    svg.replaceChildren(drawing.finish());
  }
}
