// The map's agents and points: an agent's last pick, and what has happened to a point.

import { element, find, gauge, seconds, shape, share, showCommand } from "./dom.js";
import { latest, strengthAt } from "./side.js";

/** @import { GoTo, Moment, Pick, Point, Run } from "./run.js" */
/** @import { Side } from "./side.js" */

const STRONGEST_LISTED = 5;
const POINTS_RANKED = 6;
const POINTS_OFFERED = 1000;
const HAPPENINGS_LISTED = 4;
const PLOT = { width: 400, height: 44 };

/**
 * Text that chooses an agent or a point when it is clicked.
 * @param {"agent" | "point"} choice
 * @param {string} name
 */
function linkTo(choice, name) {
  const link = element("span", "link", name);
  link.dataset[choice] = name;
  return link;
}

/**
 * @param {Point[]} history
 * @param {Run} run
 * @param {number} time
 */
function strengthPlot(history, { from, to }, time) {
  const strengths = Array.from({ length: PLOT.width + 1 }, (_, x) => {
    const then = from + ((to - from) * x) / PLOT.width;
    const point = latest(history, then);
    return (point && strengthAt(point, then)) ?? 0;
  });
  const most = Math.max(...strengths);
  const places = strengths.map((y, x) => `${x} ${PLOT.height * (1 - y / (most || 1))}`);
  const now = (PLOT.width * (time - from)) / (to - from || 1);
  const plot = shape(
    "svg",
    "",
    {
      viewBox: `0 0 ${PLOT.width} ${PLOT.height}`,
      preserveAspectRatio: "none",
      "aria-hidden": "true",
    },
    shape("path", "area", { d: `M0 ${PLOT.height}L${places.join(" ")}V${PLOT.height}z` }),
    shape("path", "now", { d: `M${now} 0V${PLOT.height}` }),
  );
  return element(
    "div",
    "strength",
    plot,
    element("span", "more", `strength, up to ${most.toFixed(2)}`),
  );
}

export class SearchPanel {
  /**
   * @param {Element} section
   * @param {Run} run
   * @param {Side} side
   * @param {GoTo} goTo
   */
  constructor(section, run, side, goTo) {
    this.run = run;
    this.side = side;
    this.box = find(section, ".search", HTMLElement);
    this.box.hidden = !side.points.size && !side.agents.length;
    this.part = (/** @type {string} */ name) => find(this.box, `.${name}`, HTMLElement);
    this.agents = find(this.box, "select.agent", HTMLSelectElement);
    this.points = find(this.box, "select.point", HTMLSelectElement);
    for (const name of side.agents) this.agents.add(new Option(name, name));
    for (const name of [...side.points.keys()].slice(0, POINTS_OFFERED)) {
      this.points.add(new Option(name, name));
    }
    this.agents.addEventListener("change", () => goTo({ agent: this.agents.value || null }));
    this.points.addEventListener("change", () => goTo({ point: this.points.value || null }));
    this.box.addEventListener("pointerdown", ({ target }) => {
      const { agent, point } = target instanceof HTMLElement ? target.dataset : {};
      if (agent !== undefined) goTo({ agent });
      if (point !== undefined) goTo({ point });
    });
  }

  /**
   * @param {number} time
   * @param {string | null} agent
   */
  listRoamers(time, agent) {
    const roamers = this.side
      .roamersAt(time)
      .filter(({ name }) => agent === null || name === agent);
    return roamers.map(({ name, state, goal }) =>
      element(
        "p",
        "",
        element("b", "", linkTo("agent", name)),
        state ? ` (${state}) ` : " ",
        ...(goal ? ["is heading for ", linkTo("point", goal), "."] : ["stands still."]),
      ),
    );
  }

  /** @param {number} time */
  listStrongest(time) {
    const points = this.side.pointsAt(time).sort((a, b) => b.strength - a.strength);
    const words = points
      .slice(0, STRONGEST_LISTED)
      .flatMap(({ name, strength }, place) => [
        place ? ", " : "Strongest: ",
        linkTo("point", name),
        ` ${strength.toFixed(2)}`,
      ]);
    return element("p", "", ...words, words.length ? "." : "");
  }

  /**
   * @param {Pick} pick
   * @param {string | null} chosen
   */
  describePick(pick, chosen) {
    const rows = pick.points
      .filter(({ name }, rank) => rank < POINTS_RANKED || name === chosen)
      .map(({ name, score, factors }) => {
        const row = element(
          "div",
          `row ${name === pick.point ? "target" : ""} ${name === chosen ? "chosen" : ""}`,
          element("span", "name", name),
          element("span", "value", share(score)),
          gauge(score),
          element("span", "why", factors),
        );
        row.dataset.point = name;
        return row;
      });
    const picked = element("b", "", pick.point ?? "nothing");
    return [
      element("h3", "", `At ${seconds(pick.time)} s ${pick.name} picks `, picked),
      element("p", "query", pick.query),
      element("div", "leaders", ...rows),
    ];
  }

  /**
   * @param {string} name
   * @param {number} time
   * @param {Pick | undefined} pick
   */
  describePoint(name, time, pick) {
    const history = this.side.points.get(name) ?? [];
    const point = latest(history, time);
    const strength = point && strengthAt(point, time);
    const happenings = [
      ...history.flatMap(({ time, cause }) => (cause ? { time, words: cause } : [])),
      ...(this.side.visitsAndClaims.get(name) ?? []).map(({ time, type, agent }) => ({
        time,
        words: `${type === "visit" ? "Visited" : "Claimed"} by ${agent} at ${seconds(time)} s`,
      })),
    ]
      .filter((happening) => happening.time <= time)
      .sort((a, b) => a.time - b.time)
      .slice(-HAPPENINGS_LISTED);
    const why = pick?.points.find((weighed) => weighed.name === name)?.why;
    const now =
      typeof strength === "number" ? `has strength ${strength.toFixed(2)}` : "is not on the map";
    return [
      element("h3", "", `${name} ${now}`),
      element(
        "p",
        "why-point",
        pick ? `In that pick: ${why ?? "it is not among the leading points."}` : "",
      ),
      strengthPlot(history, this.run, time),
      element("p", "happenings", happenings.map(({ words }) => `${words}.`).join(" ")),
    ];
  }

  /** @param {Moment} moment */
  show(moment) {
    if (this.box.hidden) return;
    const { side, run } = this;
    const { time, point } = moment;
    // With a point chosen, or with nothing else to show, it is some agent's pick that matters.
    const usual = [run.observers[moment.observer], ...side.agents].find((name) =>
      side.agents.includes(name),
    );
    const agent =
      moment.agent ?? (point !== null || !run.observers.length ? (usual ?? null) : null);
    const pick = latest(side.picks.get(agent ?? "") ?? [], time);
    const featured = point ?? pick?.point ?? null;
    this.agents.value = moment.agent ?? "";
    this.points.value = point ?? "";
    this.part("roamers").replaceChildren(
      ...this.listRoamers(time, moment.agent),
      ...(moment.agent === null && point === null ? [this.listStrongest(time)] : []),
    );
    this.part("pick").replaceChildren(...(pick ? this.describePick(pick, point) : []));
    this.part("of-point").replaceChildren(
      ...(featured === null ? [] : this.describePoint(featured, time, pick)),
    );
    const isLeftOut = pick && point !== null && !pick.points.some(({ name }) => name === point);
    const words = isLeftOut
      ? ["--at", seconds(pick.time), "--agent", pick.name, "--point", point]
      : null;
    showCommand(this.part("of-pick"), side.explain, words);
  }
}
