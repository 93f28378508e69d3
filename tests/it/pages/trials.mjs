// Drives the pages in the current folder. Usage: node trials.mjs TRIAL HOSTILE_TEXT

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

// Unlike `import`, this looks in NODE_PATH.
const { chromium } = createRequire(import.meta.url)("playwright-core");
const [trial, hostile] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
const complaints = [];

/** Opens a page at a phone's width. Anything in its console, and any request, is a complaint. */
async function open(file, hash = "", colorScheme = "light") {
  const page = await browser.newPage({ viewport: { width: 360, height: 740 }, colorScheme });
  const url = pathToFileURL(file).href;
  for (const event of ["console", "pageerror", "dialog"]) {
    page.on(event, (what) => complaints.push(`${event}: ${what.text?.() ?? what}`));
  }
  page.on("request", (request) => request.url() === url || complaints.push(request.url()));
  await page.goto(url + hash);
  await page.waitForFunction(() => !document.querySelector("output:empty"));
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  return page;
}

const counter = (scope) => scope.locator("output").textContent();
const texts = (scope, selector) => scope.locator(selector).allTextContents();
const shows = (scope, text) => scope.locator("output").getByText(text, { exact: true }).waitFor();
const rgb = (hex) => `rgb(${[...Buffer.from(hex, "hex")].join(", ")})`;

/** Runs in the page. */
function drawn() {
  const look = (cell) => [cell.textContent, getComputedStyle(cell).backgroundColor];
  const grids = [...document.querySelectorAll(".grid")].map((grid) => [
    grid.matches(".board") ? "board" : grid.ariaLabel.toLowerCase(),
    [...grid.children].map(look),
  ]);
  return {
    counter: document.querySelector("output").textContent,
    grids: Object.fromEntries(grids),
    figures: [...document.querySelectorAll(".figures dd")].map((it) => Number(it.textContent)),
    caption: document.querySelector(".caption span").textContent,
  };
}

const trials = {
  async boards() {
    const lines = readFileSync("game.jsonl", "utf8").trim().split("\n");
    const [header, ...frames] = lines.map((line) => JSON.parse(line));
    const look = (code) => {
      const { symbol, fill } = header.tiles.find((tile) => tile.code === code);
      return [symbol ?? (fill ? code : ""), fill ? rgb(fill) : "rgba(0, 0, 0, 0)"];
    };
    const looks = ([name, rows]) => [name, [...rows.join("").replaceAll(" ", "")].map(look)];
    const page = await open("game.html");
    const check = async ({ frame, board, panels, figures, caption }) =>
      assert.deepEqual(await page.evaluate(drawn), {
        counter: `Frame ${frame}`,
        grids: Object.fromEntries(Object.entries({ board, ...panels }).map(looks)),
        figures: header.sheet.figures.map(({ label }) => figures[label.toLowerCase()]),
        caption,
      });
    for (const frame of frames) {
      await check(frame);
      await page.keyboard.press("ArrowRight");
    }
    for (const frame of frames.filter((_, index) => index % 37 === 0).reverse()) {
      await page.locator("input").fill(`${frame.frame}`);
      await check(frame);
    }
  },

  async controls() {
    const page = await open("game.html", "#frame=22", "dark");
    assert.equal(await counter(page), "Frame 22");
    const moments = (await texts(page, "a")).map((text) => Number(text.split(" ")[1]));
    const next = moments.find((frame) => frame > 21);
    const keys = [
      ["ArrowLeft", 21],
      ["n", next],
      ["ArrowRight", next + 1],
      ["p", next],
      ["End", 315],
      ["ArrowRight", 315],
      ["Home", 0],
    ];
    for (const [key, frame] of keys) {
      await page.keyboard.press(key);
      assert.equal(await counter(page), `Frame ${frame}`, key);
      assert.equal(await page.evaluate(() => location.hash), `#frame=${frame}`);
    }

    await page.keyboard.press(" ");
    await page.waitForFunction(() => document.querySelector("input").valueAsNumber >= 3);
    await page.getByRole("button", { name: "Pause" }).click();
    const paused = await counter(page);
    await page.waitForTimeout(400);
    assert.equal(await counter(page), paused);
    await page.locator("select").selectOption("16");
    await page.getByRole("button", { name: "Play" }).press("Enter");
    await shows(page, "Frame 315");
    await page.getByRole("button", { name: "Back" }).click();
    await shows(page, "Frame 314");

    await page.locator("a").first().press("Enter");
    await shows(page, `Frame ${moments[0]}`);
    await page.locator(".chart > svg").first().click();
    assert.match(await counter(page), /^Frame 15\d$/);
    assert.equal(await counter(await open("game.html", "#frame=99999")), "Frame 315");
    assert.equal(await counter(await open("game.html", "#frame=x")), "Frame 0");
  },

  async games() {
    const page = await open("report.html");
    const names = ["g5", "g1", "g2", "g3", "g4", "g6", "g7", "g0"];
    assert.deepEqual(await texts(page, ".cases tbody th"), names);
    assert.deepEqual(await texts(page, "output"), Array(7).fill("Frame 1 differs"));
    const [odd, other] = await page.locator(".case").all();
    assert.deepEqual(await texts(odd, "dd.marked"), ["10", "15"]);
    assert.match(await odd.locator("code").textContent(), /g5\.jsonl --accept$/);

    await odd.getByRole("link", { name: "Frame 299, B2" }).press("Enter");
    await shows(odd, "Frame 299 differs");
    assert.deepEqual(await texts(odd, ".cell.marked"), ["", "o"]);
    await other.locator("input").press("ArrowRight");
    assert.deepEqual(
      [await counter(odd), await counter(other)],
      ["Frame 299 differs", "Frame 2 differs"],
    );
    const again = await open("report.html", await page.evaluate(() => location.hash));
    assert.equal((await texts(again, "output"))[1], "Frame 2 differs");
  },

  async referee() {
    const page = await open("class.html");
    assert.deepEqual(await texts(page, ".cases .status"), ["failed", "passed"]);
    assert.equal(await counter(page), "Frame 50 differs");
    assert.ok((await texts(page, ".track:last-child .cell.marked")).includes("T"));
    assert.equal(await page.locator('.track:first-child .marked[title="B10"]').textContent(), "");
  },

  async hostile() {
    const [changes, game] = [await open("changes.html"), await open("game.html")];
    for (const page of [changes, game]) {
      assert.equal(await page.locator("img, i, a:not([href^='#'])").count(), 0);
    }
    assert.deepEqual(await texts(game, ".caption *"), ["<img src=x>", hostile, hostile]);
    assert.deepEqual(await texts(changes, "h3"), ["<i>&amp;, old", "<i>&amp;, new"]);
    const marked = ["$189", `old ${hostile}`, "€190.00", `new ${hostile}`];
    assert.deepEqual(await texts(changes, "td.marked"), marked);
    const fill = (cell) => getComputedStyle(cell).backgroundColor;
    assert.equal(await changes.locator("td.marked").first().evaluate(fill), rgb("FFFF00"));
    const rows = ["1", "⋮", "1499", "1500", "1501", "1502", "1503"];
    assert.deepEqual(await texts(changes, "tbody th"), [...rows, ...rows]);
  },
};

try {
  await trials[trial]();
  assert.deepEqual(complaints, []);
} finally {
  await browser.close();
}
