// Puts the page together. Every part shows one moment, and changes it only through goTo().

import { Address } from "./address.js";
import { Camera } from "./camera.js";
import { find } from "./dom.js";
import { listFindings } from "./findings.js";
import { Panel } from "./panel.js";
import { Playback } from "./playback.js";
import { Scene } from "./scene.js";
import { Side } from "./side.js";
import { Timeline } from "./timeline.js";

/** @import { Moment, Run } from "./run.js" */

/** @param {Run} run */
function start(run) {
  const sides = run.sides.map((side) => new Side(side, run.columns));
  /** @type {Moment} */
  const moment = { time: run.from, observer: 0, candidate: null };
  const camera = new Camera(run, sides);
  const address = new Address(run, moment);
  const playback = new Playback(run, sides, moment, goTo);
  const picker = find(document, "#observer", HTMLSelectElement);
  const parts = [
    playback,
    new Timeline(run, sides, (time) => playback.scrubTo(time)),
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
    return [new Panel(section, side, goTo), new Scene(section, side, run.observers, camera, goTo)];
  }

  function showDifference() {
    const frames = sides[0].observers.at(moment.observer);
    const time = frames?.steps[frames.frameAt(moment.time)]?.time ?? moment.time;
    const span = run.differences.find(
      ({ observer, from, to }) =>
        observer === run.observers[moment.observer] && from <= time && time <= to,
    );
    find(document, "#difference", HTMLElement).textContent = span
      ? `They differ here${span.cause ? `: ${span.cause}` : ""}`
      : "";
  }

  /** @param {Partial<Moment>} change */
  function goTo(change) {
    const before = { ...moment };
    Object.assign(moment, change);
    const time = Number.isNaN(moment.time) ? before.time : moment.time;
    moment.time = Math.min(Math.max(time, run.from), run.to);
    if (moment.observer !== before.observer) camera.fit(moment.observer);
    picker.selectedIndex = moment.observer;
    for (const part of parts) part.show(moment);
    showDifference();
    address.write();
  }

  for (const name of run.observers) picker.add(new Option(name));
  picker.hidden = run.observers.length === 0;
  picker.addEventListener("change", () => goTo({ observer: picker.selectedIndex }));
  addEventListener("hashchange", () => goTo(address.read()));
  addEventListener("resize", () => goTo({}));
  document.body.classList.toggle("two", sides.length > 1);
  camera.fit(0);
  goTo(address.read());
}

start(JSON.parse(find(document, "#run", HTMLScriptElement).text));
