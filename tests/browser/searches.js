import assert from "node:assert/strict";
import { it } from "node:test";
import { clock, inReport, interest, saved, texts } from "./harness.js";

const STEALTH = "scenarios/stealth.json";

export function testSearches() {
  it("explain an agent's last pick, and a point's loss, in explain's words", () =>
    inReport([STEALTH], "#t=31", async (page) => {
      await page.click('.scene [data-observer="Ada"]');
      assert.deepEqual(await texts(page, ".pick h3"), ["At 30.4 s Ada picks Crates"]);
      await page.click('.leaders [data-point="Truck"]');
      const told = interest("explain", STEALTH, "--at", "31", "--agent", "Ada", "--point", "Truck");
      const [why] = await texts(page, ".why-point");
      assert.match(why, /loses to Crates/);
      assert.ok(told.replace(/\s+/g, " ").includes(why.replace("In that pick: ", "")));
      assert.match((await texts(page, ".happenings"))[0], /losing Player at 30.4 s. Claimed by Bo/);
      await page.waitForFunction(() => location.hash.endsWith("agent=Ada&point=Truck"));
    }));

  it("draw walls, links and shut doors, on the floor that is chosen", () => {
    const house = saved({
      clock: { end: 2 },
      occluders: [{ name: "Screen", from: [1, 1, 0], to: [3, 2, 0], height: 2 }],
      map: {
        points: [0, 3].map((z) => ({
          name: `Level ${z}`,
          grid: { min: [0, 0, z], max: [4, 0, z], spacing: 4 },
        })),
        links: [["Level 0 1", "Level 0 2"], { name: "Door", from: "Level 3 1", to: "Level 3 2" }],
      },
      events: [{ at: 1, type: "close", link: "Door" }],
    });
    return inReport([house], "#t=1", async (page) => {
      const counts = () =>
        Promise.all(
          [".wall", ".links", ".door"].map((one) => page.locator(`.scene ${one}`).count()),
        );
      assert.deepEqual(await counts(), [1, 1, 1]);
      await page.selectOption(".floor", "Floor at 3");
      assert.deepEqual(await counts(), [0, 0, 1]);
      await page.selectOption(".floor", "Floor at 0");
      assert.deepEqual(await counts(), [1, 1, 0]);
    });
  });

  it("stop at an agent's picks, and choose the point under a click", () => {
    const shed = saved({
      clock: { end: 9 },
      map: {
        points: [
          { name: "Near", position: [4, 0, 0] },
          { name: "Far", position: [8, 0, 0] },
        ],
      },
      roamers: [{ name: "Rat", speed: 2 }],
    });
    return inReport([shed], "#t=1&agent=Rat", async (page) => {
      await page.keyboard.press("n");
      assert.equal(await clock(page), "3.0");
      const end = (await page.getAttribute(".route.ahead", "points"))?.split(" ").at(-1) ?? "";
      const [x, y] = end.split(",").map(Number);
      await page.click(".scene", { position: { x, y } });
      assert.equal(await page.inputValue("select.point"), "Far");
    });
  });
}
