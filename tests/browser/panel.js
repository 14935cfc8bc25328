import assert from "node:assert/strict";
import { it } from "node:test";
import {
  AWKWARD,
  COMPARISON,
  clock,
  inReport,
  interest,
  SHOWCASE,
  saved,
  texts,
  typeTime,
} from "./harness.js";

export function testPanel() {
  it("gives the published figures once the playhead is dragged to 8.4 s", () =>
    inReport([SHOWCASE], "", async (page) => {
      const lane = await page.locator("#timeline .lane").boundingBox();
      assert.ok(lane);
      await page.mouse.move(lane.x + lane.width / 2, lane.y);
      await page.mouse.down();
      await page.mouse.move(lane.x + (lane.width * 8.4) / 66.5, lane.y, { steps: 4 });
      await page.mouse.up();
      assert.equal(await clock(page), "8.4");
      const playhead = await page.locator(".playhead").boundingBox();
      assert.ok(playhead);
      assert.ok(Math.abs(playhead.x + playhead.width / 2 - lane.x - (lane.width * 8.4) / 66.5) < 1);
      assert.deepEqual(await texts(page, ".looking"), ["Looking at Performer since 4.0 s"]);
      assert.match((await texts(page, ".sentence"))[0], /InsufficientAdvantage.*0\.068.*0\.12/);
      const rows = await texts(page, ".row");
      assert.deepEqual(rows.slice(0, 3), ["Jogger 0.63", "Performer 0.56", "Crates 0.07"]);
      assert.deepEqual(await texts(page, ".thresholds span"), ["release 0.35", "acquire 0.50"]);
    }));

  it("has the sentence and the whole sum that explain has", () =>
    inReport([SHOWCASE], "", async (page) => {
      for (const [time, name] of [
        ["17", "Crates"],
        ["8.4", "Jogger"],
        ["44.4", "Fox"],
        ["64", "Crow"],
      ]) {
        await typeTime(page, time);
        await page.click(`.row[data-candidate="${name}"]`);
        const explained = [[], ["--candidate", name]]
          .map((more) => interest("explain", SHOWCASE, "--at", time, ...more))
          .join(" ")
          .replace(/\s+/g, " ");
        const sentence = (await texts(page, ".sentence"))[0].replace(/^\w+ · \w+ /, "");
        const terms = await texts(page, ".terms tr");
        assert.equal(terms.length, 7);
        for (const line of [sentence, ...terms]) {
          const words = line.replace("×", "x").replace("costs most ", "");
          assert.ok(explained.includes(words), `explain lacks "${words}": ${explained}`);
        }
      }
    }));

  it("says why a candidate is not eligible, or that it is not there", () =>
    inReport([SHOWCASE], "#t=8.4&candidate=Pedestrian", async (page) => {
      assert.match((await texts(page, ".why-not"))[0], /^Pedestrian is out of range/);
      await page.selectOption("select.candidate", "Crow");
      assert.deepEqual(await texts(page, ".why-not"), ["Crow is not a candidate at this step."]);
    }));

  it("shows two profiles side by side, with the cause of a difference", () =>
    inReport(COMPARISON, "#t=8.4", async (page) => {
      assert.deepEqual(await texts(page, ".looking b"), ["Performer", "Jogger"]);
      assert.deepEqual(await texts(page, "#difference"), ["They differ here: switch_margin"]);
      const [a, b] = await Promise.all(
        [0, 1].map((n) => page.locator(".side").nth(n).boundingBox()),
      );
      assert.ok(a && b && a.y === b.y && a.x + a.width < b.x);
      await typeTime(page, "9.2");
      assert.deepEqual(await texts(page, "#difference"), []);
    }));

  it("goes to the moment of a warning that is clicked", () =>
    inReport([SHOWCASE], "", async (page) => {
      await page.click(".finding:has-text('near_miss')");
      assert.deepEqual(await texts(page, ".row[aria-pressed=true]"), ["Fox 0.49"]);
      assert.notEqual(await clock(page), "0.0");
    }));

  it("shows priority and rest", async () => {
    await inReport(["scenarios/priority.json"], "#t=2", async (page) => {
      assert.deepEqual(await texts(page, ".row.target"), ["Archer priority 2 0.55"]);
    });
    await inReport(["scenarios/stare.json"], "#t=5", async (page) => {
      assert.match((await texts(page, ".row"))[0], /^Goldfish – is resting/);
    });
  });

  it("shows what a trace of any detail has, and says what it lacks", async () => {
    for (const [detail, rows, lack] of /** @type {const} */ ([
      ["changes", 0, 1],
      ["steps", 2, 1],
      ["inputs", 7, 0],
      ["full", 7, 0],
    ])) {
      const trace = saved(interest("replay", SHOWCASE, "--format", "jsonl", "--detail", detail));
      await inReport([trace], "#t=8.4", async (page) => {
        assert.deepEqual(await texts(page, ".looking"), ["Looking at Performer since 4.0 s"]);
        assert.equal((await texts(page, ".row")).length, rows);
        assert.equal((await texts(page, ".missing")).length, lack);
      });
    }
  });

  it("gets through invalid inputs and a failed step", () =>
    inReport(["scenarios/host-bugs.json"], "#t=1", async (page) => {
      assert.match((await texts(page, ".sentence"))[0], /^Failed/);
      await page.keyboard.press("End");
      assert.match((await texts(page, ".sentence"))[0], /^Keep/);
    }));

  it("shows names as text", () =>
    inReport([saved(AWKWARD)], "#t=0.5", async (page) => {
      const names = AWKWARD.candidates.map(({ name }) => name);
      await page.selectOption("#observer", { index: 1 });
      assert.equal(await page.title(), AWKWARD.name);
      assert.deepEqual(await texts(page, "h1"), [AWKWARD.name]);
      assert.deepEqual(await texts(page, ".looking b"), [names[0]]);
      assert.deepEqual(await texts(page, ".row .name"), names);
      for (const place of [".scene .label", "#timeline text"]) {
        const labels = await texts(page, place);
        for (const name of names) assert.ok(labels.includes(name), `${place} lacks ${name}`);
      }
      assert.equal(await page.locator("img, i, u").count(), 0);
      await page.waitForURL(/observer=%3Cimg/);
      await page.reload();
      assert.equal(await page.inputValue("#observer"), AWKWARD.observers[1].name);
    }));
}
