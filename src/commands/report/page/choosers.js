// The header's choices of a part and an observer, and what the report left out.

import { element, find } from "./dom.js";

/** @import { GoTo, Moment, Run } from "./run.js" */

export class Choosers {
  /**
   * @param {Run[]} runs
   * @param {Run} run
   * @param {GoTo} goTo
   */
  constructor(runs, run, goTo) {
    const parts = find(document, "#part", HTMLSelectElement);
    for (const { part, partName } of runs) {
      parts.add(new Option(`Part ${part}${partName ? `: ${partName}` : ""}`, String(part)));
    }
    parts.value = String(run.part);
    parts.hidden = runs.length === 1;
    parts.addEventListener("change", () => {
      location.hash = `part=${parts.value}`;
    });

    this.observers = find(document, "#observer", HTMLSelectElement);
    this.offset = run.crowd ? 1 : 0;
    if (run.crowd) this.observers.add(new Option(`All ${run.observers.length}`));
    for (const name of run.observers) this.observers.add(new Option(name));
    this.observers.hidden = run.observers.length === 0;
    this.observers.addEventListener("change", () =>
      goTo({ observer: this.observers.selectedIndex - this.offset }),
    );

    const search = find(document, "#find", HTMLInputElement);
    search.hidden = !run.crowd;
    for (const name of run.crowd ? run.observers : []) search.list?.append(new Option(name));
    search.addEventListener("input", () => {
      const typed = search.value.toLowerCase();
      const names = run.observers.map((name) => name.toLowerCase());
      const exact = names.indexOf(typed);
      const observer = exact >= 0 ? exact : names.findIndex((name) => name.includes(typed));
      if (typed && observer >= 0) goTo({ observer });
    });

    find(document, "#left-out", HTMLElement).append(
      ...run.leftOut.map((words) =>
        element("p", "", `${words[0].toUpperCase()}${words.slice(1)}.`),
      ),
    );
  }

  /** @param {Moment} moment */
  show({ observer }) {
    this.observers.selectedIndex = observer + this.offset;
  }
}
