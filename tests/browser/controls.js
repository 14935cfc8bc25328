import assert from "node:assert/strict";
import { it } from "node:test";
import { COMPARISON, clock, inReport, SHOWCASE, texts, typeTime } from "./harness.js";

/**
 * The time after each key.
 * @param {import("playwright-core").Page} page
 * @param {string[]} keys
 */
async function pressEach(page, keys) {
  const times = [];
  for (const key of keys) {
    await page.keyboard.press(key);
    times.push(await clock(page));
  }
  return times.join(" ");
}

export function testControls() {
  it("step and jump by key", () =>
    inReport([SHOWCASE], "", async (page) => {
      assert.equal(
        await pressEach(page, [..."nnnnnnnnn"]),
        "4.0 13.5 17.0 21.8 40.0 42.0 47.8 52.5 66.5",
      );
      assert.equal(
        await pressEach(page, ["p", "ArrowLeft", "p", "Shift+ArrowRight", "ArrowRight", "Home"]),
        "52.5 52.4 47.8 48.8 48.9 0.0",
      );
      assert.equal(await pressEach(page, ["ArrowLeft", "End", "ArrowRight"]), "0.0 66.5 66.5");
    }));

  it("step and jump by button, to the changes of either side", () =>
    inReport(COMPARISON, "#t=5", async (page) => {
      const times = [];
      for (const name of [
        "Next change",
        "Next change",
        "Next step",
        "Previous change",
        "Previous step",
      ]) {
        await page.getByRole("button", { name }).click();
        times.push(await clock(page));
      }
      assert.equal(times.join(" "), "7.6 9.2 9.3 9.2 9.1");
    }));

  it("play, pause, and stop at the end", () =>
    inReport([SHOWCASE], "#t=3.8", async (page) => {
      await page.getByRole("button", { name: "Play" }).click();
      await page.waitForSelector(".looking b:text('Performer')");
      await page.keyboard.press("Space");
      const paused = await clock(page);
      await page.waitForTimeout(300);
      assert.equal(await clock(page), paused);
      assert.ok(Number(paused) >= 4);

      await page.keyboard.press("End");
      await page.keyboard.press("Shift+ArrowLeft");
      await page.keyboard.press("Space");
      await page.getByRole("button", { name: "Play" }).waitFor();
      assert.equal(await clock(page), "66.5");
    }));

  it("keep the moment in the address", () =>
    inReport(["scenarios/stealth.json"], "", async (page) => {
      await page.selectOption("#observer", "Cy");
      await typeTime(page, "0:31.5");
      await page.click(".row");
      await page.waitForURL(/#t=31.5&observer=Cy&candidate=Player$/);
      await page.reload();
      assert.equal(await clock(page), "31.5");
      assert.equal(await page.inputValue("#observer"), "Cy");
      await page.evaluate('location.hash = "t=28&observer=Ada"');
      await page.waitForSelector(".looking b:text('Player')");
    }));

  it("make the best of an address or a time that is wrong", () =>
    inReport([SHOWCASE, "--from", "10"], "#t=soon&observer=Nobody&candidate=%", async (page) => {
      assert.equal(await clock(page), "10.0");
      assert.deepEqual(await texts(page, ".looking"), ["Looking at Performer since 4.0 s"]);
      await typeTime(page, "1000");
      assert.equal(await clock(page), "66.5");
      await typeTime(page, "later");
      assert.equal(await clock(page), "66.5");
    }));
}
