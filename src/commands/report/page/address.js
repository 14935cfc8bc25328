// The address keeps the moment, as in #t=8.4&observer=Visitor, so that it can be shared.

import { seconds } from "./dom.js";
import { parseTime } from "./playback.js";

/** @import { Moment, Run } from "./run.js" */

/** Browsers refuse a page that changes its address too often. */
const ADDRESS_PAUSE_MS = 350;

export class Address {
  /**
   * @param {Run} run
   * @param {Moment} moment
   */
  constructor(run, moment) {
    this.run = run;
    this.moment = moment;
    this.pausing = false;
    this.stale = false;
  }

  /** @returns {Moment} */
  read() {
    const parts = new URLSearchParams(location.hash.slice(1));
    return {
      time: parts.has("t") ? parseTime(parts.get("t") ?? "") : this.run.from,
      observer: Math.max(0, this.run.observers.indexOf(parts.get("observer") ?? "")),
      candidate: parts.get("candidate"),
    };
  }

  write() {
    this.stale = this.pausing;
    if (this.pausing) return;
    const { time, observer, candidate } = this.moment;
    const parts = new URLSearchParams({ t: seconds(time) });
    if (this.run.observers.length) parts.set("observer", this.run.observers[observer]);
    if (candidate !== null) parts.set("candidate", candidate);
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
