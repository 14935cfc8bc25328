import assert from "node:assert/strict";
import { it } from "node:test";
import { clock, inReport, interest, saved, texts } from "./harness.js";

/** Fifteen look at Dog. From 2 to 3 s, the five hunters look at Fox. */
const CROWD = {
  clock: { end: 5 },
  profiles: { default: { angle_floor: 1, acquire: 0.2, release: 0.1 } },
  candidates: [
    { name: "Dog", position: [5, 5, 0] },
    {
      name: "Fox",
      position: [8, 2, 0],
      priority: 1,
      observer: "Hunter*",
      present: [0, 2, 3].map((at) => ({ at, value: at === 2 })),
    },
  ],
  actors: Object.entries({ Hunter: 5, Folk: 10 }).map(([name, count]) => ({
    name,
    count,
    enabled: false,
    scatter: { min: [0, 0, 0], max: [10, 10, 0] },
  })),
};

export function testCrowds() {
  it("open on everyone, and lead to one by name or by a click", () =>
    inReport([saved(CROWD)], "", async (page) => {
      await page.keyboard.press("n");
      assert.equal(await clock(page), "2.0");
      assert.deepEqual(await texts(page, ".counts .row"), ["Dog 10", "Fox 5"]);
      assert.equal(await page.locator(".scene .observer.band1").count(), 5);
      await page.fill("#find", "hunter 3");
      assert.deepEqual(await texts(page, ".looking b"), ["Fox"]);
      await page.locator("#find").blur();
      await page.keyboard.press("Escape");
      await page.click('.scene [data-observer="Folk 10"]');
      assert.equal(await page.inputValue("#observer"), "Folk 10");
      assert.deepEqual(await texts(page, ".looking b"), ["Dog"]);
    }));

  it("show who differs between two tunings", () =>
    inReport([saved(CROWD), "--compare", "--set", "lost_grace=1"], "#t=3.5", async (page) => {
      assert.deepEqual(await texts(page, "#difference"), ["5 differ here"]);
      assert.equal(await page.locator(".side:first-child .scene .differs").count(), 5);
      assert.deepEqual(await texts(page, ".counts .row"), ["Dog 15", "Dog 10", "Fox 5"]);
    }));

  it("give the command for a sum that is left out", () =>
    inReport(
      ["scenarios/square.json", "--from", "18", "--to", "23"],
      "#t=21.2&observer=Villager 7&candidate=Performer",
      async (page) => {
        assert.match((await texts(page, ".why-not"))[0], /left out/);
        assert.match((await texts(page, "#left-out"))[0], /a step every 1.0 s/);
        assert.equal(
          await page.inputValue(".of-look input"),
          "interest explain square.json --at 21.2 --observer 'Villager 7' --candidate Performer",
        );
      },
    ));

  it("show a reaction as a meter that fills", () => {
    const slow = {
      clock: { end: 3 },
      profiles: { p: { reaction: 2 } },
      candidates: [{ name: "Dog" }],
    };
    return inReport([saved(slow)], "#t=0.5", async (page) => {
      assert.deepEqual(await texts(page, ".noticing"), ["Noticing Dog"]);
      assert.match((await page.getAttribute(".noticing .bar", "style")) ?? "", /25%/);
    });
  });

  it("go from one part of a recording to another", () => {
    const levels = ["Dog", "Cat"].map((name) => {
      const level = saved({ clock: { end: 1 }, candidates: [{ name }] });
      const [header, ...lines] = interest("replay", level, "--format", "jsonl").trim().split("\n");
      return {
        header,
        lines: [`{"type":"part","t_ms":0,"name":"${name}s"}`, ...lines.slice(0, -1)],
      };
    });
    const end = '{"type":"end","steps":22,"changes":2}';
    const trace = [levels[0].header, ...levels.flatMap(({ lines }) => lines), end, ""].join("\n");
    return inReport([saved(trace, "jsonl")], "", async (page) => {
      assert.deepEqual(await texts(page, ".looking b"), ["Dog"]);
      await Promise.all([page.waitForEvent("load"), page.selectOption("#part", "Part 2: Cats")]);
      assert.deepEqual(await texts(page, ".looking b"), ["Cat"]);
    });
  });
}
