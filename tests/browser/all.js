// One process and one browser for every test, since starting Chromium is the slow part.

import { after, describe } from "node:test";
import { testCharts } from "./charts.js";
import { testControls } from "./controls.js";
import { testCrowds } from "./crowds.js";
import { closeBrowser } from "./harness.js";
import { testPanel } from "./panel.js";
import { testScene } from "./scene.js";
import { testSearches } from "./searches.js";

describe("pictures", () => {
  after(closeBrowser);
  describe("the panel", testPanel);
  describe("the controls", testControls);
  describe("the scene", testScene);
  describe("crowds and playtests", testCrowds);
  describe("searches", testSearches);
  describe("the charts", testCharts);
});
