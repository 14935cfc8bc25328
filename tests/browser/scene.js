import assert from "node:assert/strict";
import { it } from "node:test";
import { clock, inReport, saved, texts, typeTime } from "./harness.js";

/** @import { Page } from "playwright-core" */

/**
 * Where the gaze line starts, and how far it goes right and up the page.
 * @param {Page} page
 */
async function gaze(page) {
  const points = await page.getAttribute(".gaze.own", "points");
  const [x, y, endX, endY] = (points ?? "").split(/[ ,]/).map(Number);
  return { x, y, right: endX - x, up: y - endY };
}

/**
 * @param {number} found
 * @param {number} expected
 */
function assertNear(found, expected) {
  assert.ok(Math.abs(found - expected) < 0.01, `found ${found}, expected ${expected}`);
}

const STATUE = { name: "Statue", position: [4, 2, 1], attraction: 1 };

const LARDER = {
  clock: { end: 10 },
  map: {
    decay: 0.5,
    points: [
      { name: "Shelf", position: [8, 0, 0], strength: 1 },
      { name: "Sack", position: [0, 6, 0], strength: 0.5 },
    ],
  },
  roamers: [{ name: "Rat", position: [0, 0, 0], speed: 2 }],
  events: [{ at: 1, type: "bump", point: "Sack", amount: 2.5 }],
};

export function testScene() {
  it("shows an observer only while it is there", async () => {
    const present = [0, 2, 4].map((at) => ({ at, value: at !== 2 }));
    const visit = saved({
      clock: { end: 6 },
      observers: [{ name: "Guest", present }, { name: "Host" }],
      candidates: [STATUE],
    });
    await inReport([visit], "#t=1", async (page) => {
      assert.equal(await page.locator(".scene .observer").count(), 2);
      await page.keyboard.press("n");
      assert.equal(await clock(page), "2.0");
      assert.equal(await page.locator(".scene .observer").count(), 1);
      assert.deepEqual(await texts(page, ".looking"), ["Left at 2.0 s"]);
      await page.keyboard.press("n");
      assert.equal(await clock(page), "4.0");
      assert.equal(await page.locator(".scene .observer").count(), 2);
    });
  });

  it("looks down the axis that is up", async () => {
    const flat = saved({ clock: { end: 1 }, candidates: [STATUE] });
    const upright = saved({ clock: { end: 1 }, world: { up: "y" }, candidates: [STATUE] });
    for (const [slope, ...words] of /** @type {[number, ...string[]][]} */ ([
      [2 / 4, flat],
      [-2 / 4, flat, "--mirror"],
      [-1 / 4, upright],
      [2 / 4, upright, "--up", "z"],
      [1 / 2, flat, "--up", "x"],
    ])) {
      await inReport(words, "", async (page) => {
        const { right, up } = await gaze(page);
        assertNear(up / right, slope);
      });
    }
  });

  it("draws a lost target's line to where it was last seen", () => {
    const runner = {
      name: "Runner",
      attraction: 1,
      position: [
        { at: 0, value: [4, 0, 0] },
        { at: 4, value: [4, 4, 0] },
      ],
      perception: [
        { at: 0, value: 1, ease: "hold" },
        { at: 1.1, value: 0 },
      ],
    };
    const run = { clock: { end: 4 }, profiles: { p: { lost_grace: 2 } }, candidates: [runner] };
    return inReport([saved(run)], "#t=3", async (page) => {
      const { y, right, up } = await gaze(page);
      assertNear(up / right, 1 / 4);
      assertNear((y - Number(await page.getAttribute("circle.candidate", "cy"))) / right, 3 / 4);
      assert.ok((await texts(page, ".scene .label")).includes("last seen"));
      await typeTime(page, "3.1");
      assert.equal(await page.locator(".gaze").count(), 0);
    });
  });

  it("has the occluders and the cone, and events while they ring", () =>
    inReport(["scenarios/guard.json"], "#t=150.3", async (page) => {
      assert.deepEqual(await page.locator(".occluder title").allTextContents(), [
        "Pillar 1",
        "Pillar 2",
        "Pillar 3",
      ]);
      const outline = (await page.getAttribute(".cone.own", "d")) ?? "";
      const [x, y, edgeX, edgeY, ...rest] = outline
        .split(/[MLAZ ,]+/)
        .slice(1, -1)
        .map(Number);
      const [otherX, otherY] = rest.slice(-2);
      const span = Math.hypot(edgeX - otherX, edgeY - otherY) / Math.hypot(edgeX - x, edgeY - y);
      assertNear(span, 2 * Math.sin(Math.PI / 4));
      assert.notEqual(await page.locator(".ring").count(), 0);
      await typeTime(page, "149.9");
      assert.equal(await page.locator(".ring").count(), 0);
    }));

  it("zooms, is dragged, and chooses what is clicked", () =>
    inReport(["scenarios/showcase.json"], "#t=8.4", async (page) => {
      const before = await gaze(page);
      await page.click("circle[data-candidate=Fox]");
      assert.deepEqual(await texts(page, ".row[aria-pressed=true] .name"), ["Fox"]);
      await page.mouse.down();
      await page.mouse.move(700, 700);
      await page.mouse.up();
      assert.notEqual((await gaze(page)).x, before.x);
      await page.click(".zoom-in");
      assert.ok((await gaze(page)).right > before.right * 1.2);
      await page.click(".zoom-fit");
      assert.deepEqual(await gaze(page), before);
    }));

  it("follows a map that nobody watches", () =>
    inReport([saved(LARDER)], "#t=2", async (page) => {
      const search = await texts(page, ".roamers p");
      assert.deepEqual(search, ["Rat is heading for Shelf.", "Strongest: Sack 2.50, Shelf 1.00."]);
      const ends = async (/** @type {string} */ line) =>
        ((await page.getAttribute(line, "points")) ?? "").split(" ").map(parseFloat);
      const [start, [now, goal]] = [(await ends(".route"))[0], await ends(".route.ahead")];
      assertNear((now - start) / (goal - start), (2 * 2) / 8);
      // Of the greatest strength, 3, Sack has five sixths and Shelf two.
      const shades = await page
        .locator(".points")
        .evaluateAll((paths) => paths.slice(0, 6).map((path) => Boolean(path.getAttribute("d"))));
      assert.deepEqual(shades, [false, false, true, false, false, true]);
      await page.keyboard.press("End");
      assert.equal(await clock(page), "10.0");
    }));
}
