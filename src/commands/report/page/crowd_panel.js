// Who a crowd is looking at, and which of its members the two sides disagree about.

import { element, find, gauge } from "./dom.js";
import { WHOLE_SCORE } from "./run.js";

/** @import { GoTo, Moment, Run } from "./run.js" */
/** @import { Side } from "./side.js" */

const MOST_TARGETS = 8;
const MOST_DIFFERING = 12;

/**
 * @param {Run} run
 * @param {number} time
 */
export function differencesAt(run, time) {
  return run.differences.filter(({ from, to }) => from <= time && time <= to);
}

/**
 * The class that gives a target its colour in the crowd's chart.
 * @param {Run} run
 * @param {string | null} target
 */
export function bandOf(run, target) {
  const band = run.crowd?.indexOf(target ?? "") ?? -1;
  return target === null ? "idle" : band < 0 ? "rest-of-them" : `band${band}`;
}

export class CrowdPanel {
  /**
   * @param {Element} section
   * @param {Run} run
   * @param {Side} side
   * @param {GoTo} goTo
   */
  constructor(section, run, side, goTo) {
    this.run = run;
    this.side = side;
    this.box = find(section, ".crowd", HTMLElement);
    this.box.addEventListener("pointerdown", ({ target }) => {
      const name = target instanceof HTMLElement ? target.dataset.observer : undefined;
      if (name !== undefined) goTo({ observer: run.observers.indexOf(name) });
    });
  }

  /**
   * How many have each target, the most first. Nobody is null.
   * @param {number} time
   */
  countWatchers(time) {
    /** @type {Map<string | null, number>} */
    const counts = new Map();
    for (const frames of this.side.observers) {
      const step = frames.steps[frames.frameAt(time)];
      const name = step && step.target !== null ? frames.names[step.target] : null;
      if (step) counts.set(name, (counts.get(name) ?? 0) + 1);
    }
    return [...counts].sort((a, b) => b[1] - a[1]);
  }

  /** @param {number} time */
  listDiffering(time) {
    const spans = differencesAt(this.run, time);
    const names = spans.slice(0, MOST_DIFFERING).flatMap(({ observer }, place) => {
      const link = element("span", "link", observer);
      link.dataset.observer = observer;
      return place ? [", ", link] : [link];
    });
    const more = spans.length > MOST_DIFFERING ? ` and ${spans.length - MOST_DIFFERING} more` : "";
    return element(
      "p",
      "",
      ...(spans.length ? ["The sides differ for ", ...names, `${more}.`] : []),
    );
  }

  /** @param {Moment} moment */
  show({ time, observer }) {
    this.box.hidden = !this.run.crowd || observer >= 0;
    if (this.box.hidden) return;
    const counts = this.countWatchers(time);
    const present = counts.reduce((sum, [, count]) => sum + count, 0);
    const rows = counts
      .slice(0, MOST_TARGETS)
      .map(([name, count]) =>
        element(
          "div",
          "row",
          element("span", "name", name ?? element("i", "", "nothing")),
          element("span", "value", String(count)),
          gauge((WHOLE_SCORE * count) / present, bandOf(this.run, name)),
        ),
      );
    const more = counts.length - rows.length;
    this.box.replaceChildren(
      element("p", "setting", element("b", "", this.side.name ?? "")),
      element("h2", "looking", `What ${present} are looking at`),
      element("div", "counts", ...rows),
      element("p", "more", more ? `and ${more} more` : ""),
      this.listDiffering(time),
      element("p", "more", "Click one of them in the scene, or find one by name, for its reasons."),
    );
  }
}
