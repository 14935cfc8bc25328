// Puts the page together. Every view shows one moment, and changes it only through goTo().

import { Address, partInAddress } from "./address.js";
import { Camera } from "./camera.js";
import { Choosers } from "./choosers.js";
import { CrowdPanel, differencesAt } from "./crowd_panel.js";
import { find } from "./dom.js";
import { listFindings } from "./findings.js";
import { Panel } from "./panel.js";
import { Playback } from "./playback.js";
import { Scene } from "./scene.js";
import { SearchPanel } from "./search_panel.js";
import { Side } from "./side.js";
import { Timeline } from "./timeline.js";

/** @import { Moment, Run } from "./run.js" */

/** @param {Run[]} runs */
function start(runs) {
  const run = partInAddress(runs);
  const sides = run.sides.map((side) => new Side(side, run.columns));
  /** @type {Moment} */
  const moment = { time: run.from, observer: -1, candidate: null, agent: null, point: null };
  const camera = new Camera(run, sides);
  const address = new Address(run, moment, runs.length > 1);
  const playback = new Playback(run, sides, moment, goTo);
  const charts = find(document, `#charts > :nth-child(${runs.indexOf(run) + 1})`, HTMLElement);
  const views = [
    playback,
    new Choosers(runs, run, goTo),
    new Timeline(run, sides, charts, (time) => playback.scrubTo(time)),
    ...sides.flatMap(addSide),
  ];

  /** @param {Side} side */
  function addSide(side) {
    const template = find(document, "#side", HTMLTemplateElement).content;
    const section = find(document.importNode(template, true), "section", HTMLElement);
    find(document, "#sides", HTMLElement).append(section);
    listFindings(section, run, side, (change) => {
      playback.setPlaying(false);
      goTo(change);
    });
    return [
      new Panel(section, run, side, goTo),
      new CrowdPanel(section, run, side, goTo),
      new SearchPanel(section, run, side, goTo),
      new Scene(section, run, side, camera, goTo),
    ];
  }

  function showDifference() {
    const frames = sides[0].framesOf(moment.observer);
    const time = frames?.steps[frames.frameAt(moment.time)]?.time ?? moment.time;
    const spans = differencesAt(run, run.isSampled ? moment.time : time);
    const own = spans.find(({ observer }) => observer === run.observers[moment.observer]);
    const ofAll = moment.observer < 0 && spans.length ? `${spans.length} differ here` : "";
    find(document, "#difference", HTMLElement).textContent = own
      ? `They differ here${own.cause ? `: ${own.cause}` : ""}`
      : ofAll;
  }

  /** @param {Partial<Moment>} change */
  function goTo(change) {
    const before = { ...moment };
    Object.assign(moment, change);
    const time = Number.isNaN(moment.time) ? before.time : moment.time;
    moment.time = Math.min(Math.max(time, run.from), run.to);
    if (moment.observer !== before.observer && !run.crowd) camera.fit(moment.observer);
    for (const view of views) view.show(moment);
    showDifference();
    address.write();
  }

  // Each part has its own observers and its own map, so the page starts again for another.
  addEventListener("hashchange", () =>
    partInAddress(runs) === run ? goTo(address.read()) : location.reload(),
  );
  addEventListener("resize", () => goTo({}));
  document.body.classList.toggle("two", sides.length > 1);
  camera.fit(-1);
  goTo(address.read());
}

start(JSON.parse(find(document, "#run", HTMLScriptElement).text));
