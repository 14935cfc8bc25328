// The address keeps the moment, as in #t=8.4&observer=Visitor, so that it can be shared.

import { seconds } from "./dom.js";
import { parseTime } from "./playback.js";

/** @import { Moment, Run } from "./run.js" */

/** Browsers refuse a page that changes its address too often. */
const ADDRESS_PAUSE_MS = 350;

const CHOICES = /** @type {const} */ (["candidate", "agent", "point"]);

/**
 * The part that the address names, or else the first.
 * @param {Run[]} runs
 */
export function partInAddress(runs) {
  const named = Number(new URLSearchParams(location.hash.slice(1)).get("part"));
  return runs.find((run) => run.part === named) ?? runs[0];
}

export class Address {
  /**
   * @param {Run} run
   * @param {Moment} moment
   * @param {boolean} hasParts
   */
  constructor(run, moment, hasParts) {
    this.hasParts = hasParts;
    this.run = run;
    this.moment = moment;
    this.pausing = false;
    this.stale = false;
  }

  /** @returns {Moment} */
  read() {
    const parts = new URLSearchParams(location.hash.slice(1));
    const observer = this.run.observers.indexOf(parts.get("observer") ?? "");
    return {
      time: parts.has("t") ? parseTime(parts.get("t") ?? "") : this.run.from,
      observer: observer < 0 && !this.run.crowd && this.run.observers.length ? 0 : observer,
      candidate: parts.get("candidate"),
      agent: parts.get("agent"),
      point: parts.get("point"),
    };
  }

  write() {
    this.stale = this.pausing;
    if (this.pausing) return;
    const { time, observer } = this.moment;
    const parts = new URLSearchParams({ t: seconds(time) });
    if (this.hasParts) parts.set("part", String(this.run.part));
    if (observer >= 0) parts.set("observer", this.run.observers[observer]);
    for (const choice of CHOICES) {
      const name = this.moment[choice];
      if (name !== null) parts.set(choice, name);
    }
    try {
      history.replaceState(null, "", `#${parts}`);
    } catch {
      // A bug tracker's preview may forbid it, and the rest of the page still works.
    }
    this.pausing = true;
    setTimeout(() => {
      this.pausing = false;
      if (this.stale) this.write();
    }, ADDRESS_PAUSE_MS);
  }
}
