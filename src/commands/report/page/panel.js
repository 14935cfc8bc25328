// The decision in words, the scores and one candidate's sum. It works out none of them.

import { element, find, gauge, percent, seconds, share, showCommand } from "./dom.js";

/** @import { Frames } from "./frames.js" */
/** @import { Candidate, GoTo, Moment, Run, Step } from "./run.js" */
/** @import { Side } from "./side.js" */

const MOST_ROWS = 8;
const OPERATORS = ["", "×", "×", "×", "=", "+", "="];
/** @type {Record<string, string>} */
const WHAT_IS_MISSING = {
  steps: 'This trace has no candidates. Record at detail "inputs" for their places and sums.',
  changes: 'This trace has only the changes. Record at detail "inputs" for scores and places.',
};

/**
 * The best, and those that must be listed however low they rank.
 * @param {Candidate[]} ranked
 * @param {(Candidate | undefined)[]} featured
 */
function shortList(ranked, featured) {
  let room = MOST_ROWS - new Set(featured.filter(Boolean)).size;
  return ranked.filter((candidate) => featured.includes(candidate) || room-- > 0);
}

/**
 * @param {HTMLElement} row
 * @param {Candidate} candidate
 * @param {Step} step
 * @param {boolean} isChosen
 */
function fillRow(row, { who, name, score, priority, whyNot }, step, isChosen) {
  row.dataset.candidate = name;
  row.title = score === null ? `${name} ${whyNot}` : name;
  row.classList.toggle("target", who === step.target);
  row.setAttribute("aria-pressed", String(isChosen));
  row.replaceChildren(
    element("span", "name", name),
    ...(priority ? [element("span", "priority", `priority ${priority}`)] : []),
    element("span", "value", score === null ? "–" : share(score)),
    score === null ? element("span", "why", whyNot) : gauge(score),
  );
}

export class Panel {
  /**
   * @param {Element} section
   * @param {Run} run
   * @param {Side} side
   * @param {GoTo} goTo
   */
  constructor(section, run, side, goTo) {
    this.run = run;
    this.side = side;
    this.part = (/** @type {string} */ name) => find(section, `.panel .${name}`, HTMLElement);
    this.picker = find(section, "select.candidate", HTMLSelectElement);
    /** @type {Frames | undefined} */
    this.frames = undefined;
    // The rows stay while their contents change, so that a click or the focus survives playing.
    this.rows = Array.from({ length: MOST_ROWS }, () => element("button", "row"));
    for (const row of this.rows) {
      row.addEventListener("click", () => goTo({ candidate: row.dataset.candidate }));
    }
    this.picker.addEventListener("change", () =>
      goTo({ candidate: this.picker.selectedIndex ? this.picker.value : null }),
    );
    this.part("rows").append(...this.rows);
    this.part("missing").textContent = side.observers.length
      ? (WHAT_IS_MISSING[side.detail] ?? "")
      : "";
  }

  /**
   * @param {Frames} frames
   * @param {Step | undefined} step
   * @param {number} time
   */
  showDecision(frames, step, time) {
    const profile = step?.profile === this.side.name ? null : step?.profile;
    this.part("setting").replaceChildren(
      element("b", "", this.side.name ?? ""),
      [profile && `profile ${profile}`, step?.context && `context ${step.context}`]
        .filter(Boolean)
        .join(" · "),
    );
    if (!step) {
      const left = frames.stayAt(time)?.to ?? null;
      this.part("looking").textContent =
        left === null ? "No step yet" : `Left at ${seconds(left)} s`;
      this.part("sentence").textContent = "";
      this.part("noticing").replaceChildren();
      return;
    }
    const notes = [
      step.target !== null && step.since !== null && `since ${seconds(step.since)} s`,
      this.run.isSampled && step.time < time && `as of ${seconds(step.time)} s`,
      step.lost && `lost, and held at ${share(step.score ?? 0)}`,
    ];
    this.part("looking").replaceChildren(
      "Looking at ",
      step.target === null ? "nothing" : element("b", "", frames.names[step.target]),
      " ",
      element("small", "", notes.filter(Boolean).join(", ")),
    );
    this.part("noticing").replaceChildren(
      ...(step.noticing === null
        ? []
        : [
            element("span", "", "Noticing ", element("b", "", frames.names[step.noticing])),
            gauge(step.awareness),
          ]),
    );
    this.part("sentence").replaceChildren(
      element("span", "decision", `${step.decision} · ${step.reason}`),
      " ",
      step.sentence,
    );
  }

  /**
   * @param {Step} step
   * @param {Candidate[]} ranked
   * @param {Candidate | undefined} chosen
   */
  showRanking(step, ranked, chosen) {
    const listed = shortList(ranked, [chosen, ranked.find(({ who }) => who === step.target)]);
    for (const name of /** @type {const} */ (["acquire", "release"])) {
      this.part("ranking").style.setProperty(`--${name}`, percent(step[name]));
      this.part(name).textContent = `${name} ${share(step[name] ?? 0)}`;
    }
    for (const [place, row] of this.rows.entries()) {
      row.hidden = place >= listed.length;
      if (!row.hidden) fillRow(row, listed[place], step, listed[place] === chosen);
    }
    const more = ranked.length - listed.length;
    this.part("more").textContent = more ? `and ${more} more` : "";
  }

  /**
   * @param {Frames} frames
   * @param {Candidate | undefined} chosen
   * @param {string | null} asked
   */
  showSum(frames, chosen, asked) {
    if (frames !== this.frames) {
      this.frames = frames;
      this.picker.replaceChildren(new Option());
      for (const name of frames.names) this.picker.add(new Option(name, name));
      const rows = Math.min(frames.names.length, MOST_ROWS);
      this.part("rows").style.setProperty("--rows", String(rows));
    }
    this.picker.options[0].text =
      asked === null && chosen ? chosen.name : "the target, or the best";
    this.picker.selectedIndex = asked === null ? 0 : frames.names.indexOf(asked) + 1;
    this.part("why-not").textContent = !chosen
      ? `${asked ?? "No one"} is ${asked === null ? "a" : "not a"} ${this.run.isSampled ? "leading " : ""}candidate at this step.`
      : chosen.score === null
        ? `${chosen.name} ${chosen.whyNot}.`
        : chosen.terms[0] === null
          ? `The sum of ${chosen.name} is left out, to save room.`
          : "";
    const rows =
      !chosen || chosen.score === null || chosen.terms[0] === null
        ? []
        : this.sumRows(frames, chosen);
    this.part("terms").replaceChildren(...rows);
  }

  /**
   * @param {Frames} frames
   * @param {Candidate} candidate
   */
  sumRows(frames, { terms, costliest }) {
    return frames.columns.terms.map((label, term) =>
      element(
        "tr",
        term === costliest ? "costliest" : "",
        element("td", "operator", OPERATORS[term]),
        element("th", "", label),
        element("td", "value", share(Number(terms[2 * term]), 3)),
        element(
          "td",
          "source",
          term === costliest ? element("em", "", "costs most") : "",
          ` ${terms[2 * term + 1]}`,
        ),
      ),
    );
  }

  /** @param {Moment} moment */
  show({ time, observer, candidate, agent, point }) {
    const frames = this.side.framesOf(observer);
    const frame = frames?.frameAt(time) ?? -1;
    const step = frames?.steps[frame];
    const hasScores = step && agent === null && point === null;
    const asked = candidate === null ? [] : ["--candidate", candidate];
    const words = ["--at", seconds(time), "--observer", this.run.observers[observer], ...asked];
    this.part("outcome").hidden = !frames;
    this.part("ranking").hidden = !hasScores || this.side.detail === "changes";
    this.part("sum").hidden = !hasScores || this.side.detail !== "full";
    showCommand(
      this.part("of-look"),
      this.side.explain,
      hasScores && this.run.isSampled ? words : null,
    );
    if (frames) this.showDecision(frames, step, time);
    if (!frames || !step) return;
    const ranked = frames.candidates(frame);
    const chosen =
      candidate === null
        ? (ranked.find(({ who }) => who === step.target) ?? ranked.at(0))
        : ranked.find(({ name }) => name === candidate);
    this.showRanking(step, ranked, chosen);
    this.showSum(frames, chosen, candidate);
  }
}
