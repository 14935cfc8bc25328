import assert from "node:assert/strict";
import { it } from "node:test";
import { AWKWARD, COMPARISON, inPlot, SHOWCASE, saved, texts } from "./harness.js";

/** @import { Page } from "playwright-core" */

/**
 * The texts that overlap or leave the chart, as the browser has laid them out.
 * @param {Page} page
 */
function collisions(page) {
  return page.locator("text").evaluateAll((labels) => {
    const paper = document.documentElement.getBoundingClientRect();
    const boxes = labels.map((label) => label.getBoundingClientRect());
    return boxes.flatMap((a, i) => {
      const other = boxes.findIndex(
        (b, j) =>
          j < i &&
          Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5 &&
          Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1.5,
      );
      const isOutside = a.left < 0 || a.right > paper.right || a.top < 0 || a.bottom > paper.bottom;
      return other >= 0 || isOutside
        ? `${labels[i].textContent}/${labels[other]?.textContent}`
        : [];
    });
  });
}

/**
 * The least contrast, as WCAG measures it, of any text with what it is written on.
 * @param {Page} page
 */
function leastContrast(page) {
  return page.locator("text").evaluateAll((labels) => {
    const luminance = (/** @type {Element | null} */ shape) => {
      const [r, g, b] = (getComputedStyle(shape ?? labels[0]).fill.match(/\d+/g) ?? [])
        .map((part) => Number(part) / 255)
        .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
      return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const ratios = labels.flatMap((label) =>
      (label.matches(".on-bar") ? [".bar.a", ".bar.b"] : [".paper"]).map(
        (ground) => luminance(label) / luminance(document.querySelector(ground)),
      ),
    );
    return Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
  });
}

/**
 * Candidates with long names that all score the same, and take turns to cry out.
 * @param {number} count
 */
function throng(count) {
  const names = Array.from({ length: count }, (_, n) =>
    `Wide WWW member of the throng ${n}`.slice(n % 25),
  );
  return saved({
    name: "W".repeat(200),
    clock: { end: 30 },
    profiles: {
      low: { acquire: 0.01, release: 0.002 },
      lower: { acquire: 0.005, release: 0.001, min_dwell: 2 },
    },
    observers: [{ name: "Watcher", profile: "low" }],
    candidates: names.map((name) => ({ name })),
    events: names.map((candidate, n) => ({ at: (n * 7) % 30, candidate })),
  });
}

export function testCharts() {
  it("keep their labels apart, in their own font and in a wider one", async () => {
    for (const words of [
      [SHOWCASE],
      COMPARISON,
      ["scenarios/stare.json", "-p", "off", "-p", "on"],
      ["scenarios/stealth.json"],
      [saved(AWKWARD)],
      [throng(10)],
      [throng(300), "-p", "low", "-p", "lower"],
    ]) {
      await inPlot(words, async (page) => {
        assert.deepEqual(await collisions(page), []);
        await page.locator("text[textLength]").evaluateAll((labels) => {
          for (const label of labels) label.style.fontFamily = "Liberation Mono, monospace";
        });
        assert.deepEqual(await collisions(page), []);
      });
    }
  });

  it("name every line that they draw", () =>
    inPlot([throng(10)], async (page) => {
      assert.equal(await page.locator("path.score").count(), 10);
      assert.equal((await texts(page, "text.name")).length, 10);
    }));

  it("can be read on light and on dark", () =>
    inPlot(COMPARISON, async (page) => {
      const papers = new Set();
      for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
        await page.emulateMedia({ colorScheme });
        papers.add(await page.locator(".paper").evaluate((paper) => getComputedStyle(paper).fill));
        assert.ok((await leastContrast(page)) >= 4.5, colorScheme);
      }
      assert.equal(papers.size, 2);
    }));

  it("show names as text", () =>
    inPlot([saved(AWKWARD), "--observer", "plain"], async (page) => {
      const names = AWKWARD.candidates.map(({ name }) => name);
      assert.deepEqual((await texts(page, "text.name")).sort(), names.sort());
    }));
}
