// The chart, with a playhead to drag.

import { find, seconds, shape } from "./dom.js";

/** @import { Moment, Run } from "./run.js" */
/** @import { Side } from "./side.js" */

export class Timeline {
  /**
   * @param {Run} run
   * @param {Side[]} sides
   * @param {Element} charts a template for each observer, and then the crowd's or the map's
   * @param {(time: number) => void} scrubTo
   */
  constructor(run, sides, charts, scrubTo) {
    this.charts = charts;
    this.run = run;
    this.sides = sides;
    this.holder = find(document, "#timeline", HTMLElement);
    this.observer = Number.NaN;
    this.playhead = shape("path", "playhead", {});
    this.holder.ariaValueMin = seconds(run.from);
    this.holder.ariaValueMax = seconds(run.to);
    this.holder.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || event.target === this.holder) return;
      this.holder.setPointerCapture(event.pointerId);
      scrubTo(this.timeUnder(event));
    });
    this.holder.addEventListener("pointermove", (event) => {
      if (this.holder.hasPointerCapture(event.pointerId)) scrubTo(this.timeUnder(event));
    });
  }

  get chart() {
    return find(this.holder, "svg", SVGSVGElement);
  }

  /** Where the run's time starts, and how long it is, in the chart's own units. */
  get axis() {
    const { left, right } = this.chart.dataset;
    return { left: Number(left), length: Number(right) - Number(left) };
  }

  /** @param {PointerEvent} event */
  timeUnder(event) {
    const pointer = new DOMPoint(event.clientX, event.clientY);
    const { x } = pointer.matrixTransform(this.chart.getScreenCTM()?.inverse());
    const { left, length } = this.axis;
    return this.run.from + ((x - left) / length) * (this.run.to - this.run.from);
  }

  /** @param {number} observer */
  swapChart(observer) {
    const template = find(
      this.charts,
      observer < 0 ? ":scope > :last-child" : `:scope > :nth-child(${observer + 1})`,
      HTMLTemplateElement,
    );
    this.observer = observer;
    this.holder.replaceChildren(template.content.cloneNode(true));
    this.playhead.setAttribute("d", `M0 8V${this.chart.viewBox.baseVal.height - 20}M-5 1h10L0 8z`);
    this.chart.append(this.playhead);
  }

  /** @param {Moment} moment */
  show({ time, observer, candidate }) {
    if (observer !== this.observer) this.swapChart(observer);
    const { from, to } = this.run;
    const { left, length } = this.axis;
    const x = left + (length * (time - from)) / (to - from || 1);
    this.playhead.setAttribute("transform", `translate(${x})`);
    this.holder.ariaValueNow = seconds(time);
    for (const line of this.chart.querySelectorAll(".chosen")) line.classList.remove("chosen");
    for (const [number, side] of this.sides.entries()) {
      const who = side.framesOf(observer)?.names.indexOf(candidate ?? "");
      for (const line of this.chart.querySelectorAll(`.of-${"ab"[number]} .who${who}`)) {
        line.classList.add("chosen");
      }
    }
  }
}
