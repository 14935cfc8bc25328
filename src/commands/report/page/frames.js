// One observer's steps, and its candidates at each.

import { lastUpTo, nextRow } from "./delta_rows.js";

/** @import { Cell } from "./delta_rows.js" */
/** @import { Candidate, Columns, Stay, Step, WrittenFrames } from "./run.js" */

/**
 * Names a row's cells. Three in a row such as atX, atY and atZ become one vector.
 * @param {string[]} names
 * @param {Cell[]} row
 */
function named(names, row) {
  /** @type {Record<string, unknown>} */
  const cells = {};
  for (let column = 0; column < names.length; column++) {
    if (names[column].endsWith("X")) {
      const parts = row.slice(column, column + 3);
      cells[names[column].slice(0, -1)] = parts.includes(null) ? null : parts;
      column += 2;
    } else {
      cells[names[column]] = row[column];
    }
  }
  return cells;
}

export class Frames {
  /**
   * @param {WrittenFrames} written
   * @param {Columns} columns
   */
  constructor(written, columns) {
    this.names = written.names;
    this.stays = written.stays;
    this.events = written.events;
    this.columns = columns;
    /** @type {Step[]} */
    this.steps = [];
    /** @type {{frame: number, row: Cell[]}[][]} */
    this.histories = written.names.map(() => []);
    const blank = Array(columns.candidate.length + 2 * columns.terms.length).fill(null);
    let row = columns.step.map(() => /** @type {Cell} */ (null));
    for (const [frame, cells] of written.frames.entries()) {
      const rest = cells.values();
      row = nextRow(row, rest);
      this.steps.push(/** @type {Step} */ (named(columns.step, row)));
      for (const who of rest) {
        const history = this.histories[Number(who)];
        history.push({ frame, row: nextRow(history.at(-1)?.row ?? blank, rest) });
      }
    }
  }

  /**
   * The last stay that began at or before a time.
   * @param {number} time
   * @returns {Stay | undefined}
   */
  stayAt(time) {
    return this.stays[lastUpTo(this.stays, time, (stay) => stay.from)];
  }

  /**
   * The last step at or before a time, or -1 while the observer is not there.
   * @param {number} time
   */
  frameAt(time) {
    const frame = lastUpTo(this.steps, time, (step) => step.time);
    const hasLeft = time >= (this.stayAt(time)?.to ?? Infinity);
    return hasLeft && this.steps[frame].time < time ? -1 : frame;
  }

  /**
   * Null if the step did not have it.
   * @param {number} who
   * @param {number} frame
   */
  candidate(who, frame) {
    const history = this.histories[who];
    const row = history[lastUpTo(history, frame, (entry) => entry.frame)]?.row;
    const cells = row && named(this.columns.candidate, row);
    if (!cells?.eligibility) return null;
    const terms = row.slice(this.columns.candidate.length);
    const score = cells.eligibility === "Eligible" ? terms.at(-2) : null;
    return /** @type {Candidate} */ (
      Object.assign(cells, { who, name: this.names[who], terms, score })
    );
  }

  /**
   * The best first.
   * @param {number} frame
   */
  candidates(frame) {
    return this.names
      .flatMap((_, who) => this.candidate(who, frame) ?? [])
      .sort((a, b) => (b.score ?? -1) - (a.score ?? -1));
  }

  changeTimes() {
    const changes = ["Acquire", "Switch", "Clear", "Failed"];
    const changed = this.steps.filter((step) => changes.includes(step.decision));
    const comings = this.stays.slice(1).map((stay) => stay.from);
    const goings = this.stays.flatMap((stay) => stay.to ?? []);
    return [...changed.map((step) => step.time), ...comings, ...goings];
  }
}
