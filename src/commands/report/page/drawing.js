// The shapes of one picture of the scene, with labels that keep clear of each other.

import { shape } from "./dom.js";

/** @import { Camera, Pixel } from "./camera.js" */
/** @typedef {{left: number, top: number, width: number}} Box */

/** A label of this rank may cover a marker, rather than be left out. */
export const ESSENTIAL = 1e6;
const LABEL_HEIGHT = 14;
const MOST_LABELS = 30;
const textMeasurer = document.createElement("canvas").getContext("2d");

/**
 * @param {Pixel} from
 * @param {number} angle
 * @param {number} length
 * @returns {Pixel}
 */
export function towards([x, y], angle, length) {
  return [x + Math.cos(angle) * length, y + Math.sin(angle) * length];
}

/**
 * @param {Box} a
 * @param {Box} b
 */
function areApart(a, b) {
  const isBeside = a.left > b.left + b.width + 3 || b.left > a.left + a.width + 3;
  return isBeside || Math.abs(a.top - b.top) >= LABEL_HEIGHT;
}

export class Drawing {
  /** @param {Camera} camera */
  constructor(camera) {
    this.camera = camera;
    this.shapes = document.createDocumentFragment();
    /** @type {{pixel: Pixel, words: string, className: string, rank: number}[]} */
    this.labels = [];
    /** @type {Box[]} */
    this.taken = [];
  }

  /** @type {typeof shape} */
  add(tag, className, attributes, ...children) {
    return this.shapes.appendChild(shape(tag, className, attributes, ...children));
  }

  /**
   * @param {string} className
   * @param {Pixel} centre
   * @param {number} radius
   */
  circle(className, [cx, cy], radius) {
    return this.add("circle", className, { cx, cy, r: Math.max(radius, 0) });
  }

  /**
   * @param {string} className
   * @param {Pixel[]} pixels
   */
  line(className, pixels) {
    return this.add("polyline", className, { points: pixels.join(" ") });
  }

  /**
   * @param {Element} marker
   * @param {string} words shown under the pointer
   */
  tip(marker, words) {
    marker.append(shape("title", "", {}, words));
  }

  /**
   * @param {Pixel} pixel
   * @param {string} words
   * @param {string} className
   * @param {number} rank the highest have the first choice of places
   */
  label(pixel, words, className, rank) {
    const short = words.length > 32 ? `${[...words].slice(0, 30).join("")}…` : words;
    this.labels.push({ pixel, words: short, className, rank });
  }

  /**
   * Keeps labels off a marker.
   * @param {Pixel} pixel
   */
  keepClear([x, y]) {
    this.taken.push({ left: x - 4, top: y - LABEL_HEIGHT / 2, width: 8 });
  }

  /**
   * @param {Pixel} pixel
   * @param {number} width
   * @param {Box[]} obstacles
   */
  placeFor([x, y], width, obstacles) {
    const [right, bottom] = this.camera.size;
    return [
      { left: x - width / 2, top: y - 9 - LABEL_HEIGHT, width },
      { left: x - width / 2, top: y + 9, width },
      { left: x + 11, top: y - LABEL_HEIGHT / 2, width },
      { left: x - 11 - width, top: y - LABEL_HEIGHT / 2, width },
    ].find(
      (box) =>
        Math.min(box.left, box.top, right - box.left - width, bottom - box.top - LABEL_HEIGHT) >=
          0 && obstacles.every((other) => areApart(box, other)),
    );
  }

  finish() {
    if (textMeasurer) textMeasurer.font = `600 12px ${getComputedStyle(document.body).fontFamily}`;
    this.labels.sort((a, b) => b.rank - a.rank);
    /** @type {Box[]} */
    const placed = [];
    for (const { pixel, words, className, rank } of this.labels.slice(0, MOST_LABELS)) {
      const width = textMeasurer?.measureText(words).width ?? 0;
      const place =
        this.placeFor(pixel, width, this.taken) ??
        (rank >= ESSENTIAL && this.placeFor(pixel, width, placed));
      if (!place) continue;
      placed.push(place);
      this.taken.push(place);
      const at = { x: place.left + place.width / 2, y: place.top + 11 };
      this.add("text", `label ${className}`, at, words);
    }
    return this.shapes;
  }
}
