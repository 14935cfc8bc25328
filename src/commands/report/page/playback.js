// Moving through time: playing, stepping and jumping, by button or by key.

import { lastUpTo } from "./delta_rows.js";
import { find, seconds } from "./dom.js";

/** @import { GoTo, Moment, Run } from "./run.js" */
/** @import { Side } from "./side.js" */

/** A map has no steps of its own. */
const MAP_STEP_MS = 100;

/** @param {number[]} times */
function inOrder(times) {
  return [...new Set(times)].sort((a, b) => a - b);
}

/**
 * Seconds, or a time such as 12:40.5. NaN if it is neither.
 * @param {string} words
 */
export function parseTime(words) {
  const parts = words.replace(/s\s*$/, "").split(":");
  const total = parts.reduce((sum, part) => sum * 60 + (part.trim() ? Number(part) : NaN), 0);
  return Math.round(total * 1000);
}

export class Playback {
  /**
   * @param {Run} run
   * @param {Side[]} sides
   * @param {Moment} moment
   * @param {GoTo} goTo
   */
  constructor(run, sides, moment, goTo) {
    this.run = run;
    this.sides = sides;
    this.moment = moment;
    this.goTo = goTo;
    this.playing = false;
    this.request = 0;
    /** Whose steps and changes are listed. */
    this.listed = "";
    /** @type {number[]} */
    this.steps = [];
    /** @type {number[]} */
    this.changes = [];
    this.button = find(document, "#play", HTMLElement);
    this.clock = find(document, "#time", HTMLInputElement);
    this.clock.style.width = `${Math.max(seconds(run.from).length, seconds(run.to).length) + 4}ch`;
    this.speed = find(document, "#speed", HTMLSelectElement);
    this.listenToButtons();
    addEventListener("keydown", (event) => this.press(event));
  }

  listenToButtons() {
    for (const [selector, act] of Object.entries({
      "#play": () => this.toggle(),
      "#previous-step": () => this.step(-1),
      "#next-step": () => this.step(1),
      "#previous-change": () => this.jump(this.changes, -1),
      "#next-change": () => this.jump(this.changes, 1),
    })) {
      find(document, selector, HTMLElement).addEventListener("click", act);
    }
    this.clock.addEventListener("focus", () => this.stopAt(this.moment.time));
    this.clock.addEventListener("change", () => this.stopAt(parseTime(this.clock.value)));
    // A button that kept the focus after a click would take the space bar for itself.
    addEventListener("click", ({ detail }) => {
      const focused = document.activeElement;
      if (detail && focused instanceof HTMLButtonElement) focused.blur();
    });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const key = event.key.toLowerCase();
    const taker = key === " " ? "input, select, button" : "input, select";
    const isTaken = event.target instanceof Element && event.target.matches(taker);
    if (isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    const stride = event.shiftKey ? 10 : 1;
    const act = {
      " ": () => this.toggle(),
      arrowleft: () => this.step(-stride),
      arrowright: () => this.step(stride),
      p: () => this.jump(this.changes, -1),
      n: () => this.jump(this.changes, 1),
      home: () => this.stopAt(this.run.from),
      end: () => this.stopAt(this.run.to),
      escape: () => this.widen(),
    }[key];
    if (!act) return;
    event.preventDefault();
    act();
  }

  /** Drops the narrowest choice. */
  widen() {
    const { candidate, agent, point } = this.moment;
    if (point !== null) this.goTo({ point: null });
    else if ((candidate ?? agent) !== null) this.goTo({ candidate: null, agent: null });
    else if (this.run.crowd) this.goTo({ observer: -1 });
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    cancelAnimationFrame(this.request);
    this.playing = playing;
    this.button.ariaLabel = playing ? "Pause" : "Play";
  }

  /** @param {number} time */
  stopAt(time) {
    this.setPlaying(false);
    this.goTo({ time });
  }

  /**
   * Stops at the nearest step.
   * @param {number} time
   */
  scrubTo(time) {
    const place = lastUpTo(this.steps, time, Number);
    const [before, after] = [this.steps[place] ?? -Infinity, this.steps[place + 1] ?? Infinity];
    const nearest = time - before <= after - time ? before : after;
    const isThere = this.sides.some(
      (side) => (side.framesOf(this.moment.observer)?.frameAt(time) ?? -1) >= 0,
    );
    const snaps = isThere && this.sides[0].detail !== "changes" && !this.run.isSampled;
    this.stopAt(snaps ? nearest : Math.round(time / MAP_STEP_MS) * MAP_STEP_MS);
  }

  /**
   * @param {number[]} times
   * @param {number} count how many of them to go on, or back if it is negative
   */
  jump(times, count) {
    const { time } = this.moment;
    const place = lastUpTo(times, time, Number);
    const wanted = place + count + (count < 0 && times[place] !== time ? 1 : 0);
    this.stopAt(times[wanted] ?? (count < 0 ? this.run.from : this.run.to));
  }

  /** @param {number} count */
  step(count) {
    if (this.steps.length) this.jump(this.steps, count);
    else this.stopAt(this.moment.time + count * MAP_STEP_MS);
  }

  toggle() {
    if (this.playing) {
      this.scrubTo(this.moment.time);
      return;
    }
    this.setPlaying(true);
    this.goTo(this.moment.time < this.run.to ? {} : { time: this.run.from });
    /** @param {number} now @param {number} before */
    const advance = (now, before = now) => {
      const time = this.moment.time + (now - before) * Number(this.speed.value);
      this.request = requestAnimationFrame((next) => advance(next, now));
      if (time >= this.run.to) this.stopAt(time);
      else this.goTo({ time });
    };
    this.request = requestAnimationFrame(advance);
  }

  show() {
    const { time, observer, agent } = this.moment;
    this.clock.value = seconds(this.playing ? Math.floor(time / 100) * 100 : time);
    if (this.listed === `${observer} ${agent}`) return;
    this.listed = `${observer} ${agent}`;
    const shown = this.sides.flatMap((side) => side.framesOf(observer) ?? []);
    this.steps = inOrder(shown.flatMap((frames) => frames.steps.map((step) => step.time)));
    this.changes = inOrder(
      this.sides.flatMap((side) => {
        const looking = observer < 0 ? side.observers : [side.observers[observer]];
        const picker = agent ?? this.run.observers[observer];
        const ofMap = picker === undefined ? side.mapTimes() : side.pickTimes(picker);
        return [...looking.flatMap((frames) => frames.changeTimes()), ...ofMap];
      }),
    );
  }
}
