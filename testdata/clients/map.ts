// Checks maps as files. Usage: node map.ts WIDE_MAP
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { choose, launch, shapes, visit } from "./browser.ts";

const browser = await launch();

const bundled = (name: string): string => new URL(`../../generated/${name}/map.html`, import.meta.url).href;
const wide = pathToFileURL(process.argv[2] ?? "").href;
const listed = (page: Page, heading: string): Promise<string[]> => page.locator(`h3:text-is("${heading}") + ul button`).allTextContents();

await test("entries, hubs, scopes and a selected tool", () => visit(browser, bundled("tracker"), async (page) => {
  assert.deepEqual(await shapes(page, ".entry"), ["search_issues"]);
  assert.deepEqual(await shapes(page, ".hub"), ["get_issue"]);
  assert.deepEqual(await shapes(page, ".out"), []);
  await page.getByLabel("Scope").selectOption("no scope");
  assert.deepEqual(await shapes(page, ".out"), ["close_issue", "delete_issue", "file_issue"]);
  await page.getByLabel("Scope").selectOption("member");
  assert.deepEqual(await shapes(page, ".out"), ["delete_issue"]);
  await choose(page, "close_issue");
  assert.match(await page.locator("aside").innerText(), /id int · required/);
  assert.deepEqual(await listed(page, "Shortest way in"), ["search_issues", "get_issue", "close_issue"]);
  assert.deepEqual(await listed(page, "Moves out"), ["search_issues", "get_issue"]);
  assert.equal(await page.locator("form").count(), 0);
  await page.getByLabel("Language").selectOption("zh");
  assert.match(await page.locator("aside").innerText(), /关闭工单。[^]*参数/);
}));

await test("search and selection by keyboard alone", () => visit(browser, bundled("tracker"), async (page) => {
  await page.keyboard.type("/for GOOD");
  assert.deepEqual(await page.locator("nav li").allTextContents(), ["delete_issue"]);
  await page.keyboard.press("Enter");
  assert.equal(await page.locator("h2:focus").textContent(), "delete_issue");
  await page.keyboard.press("Escape");
  assert.deepEqual(await shapes(page, ".selected"), []);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  assert.deepEqual(await shapes(page, ".selected:focus"), ["search_issues"]);
}));

await test("a small surface is drawn by group", () => visit(browser, bundled("driftless"), async (page) => {
  assert.deepEqual((await page.locator(".caption").allTextContents()).sort(), ["broker", "collections", "knowledge", "projects"]);
}));

await test("machines and their pair tables", () => visit(browser, bundled("maked"), async (page) => {
  const tables = readFileSync(new URL("../../generated/maked/machines.json", import.meta.url), "utf8");
  const { machines } = JSON.parse(tables) as { machines: Record<string, { positions: { id: string }[]; slots: unknown[] }> };
  assert.deepEqual(Object.keys(machines), ["loop", "society"]);
  for (const [name, { positions, slots }] of Object.entries(machines)) {
    await page.locator("header").getByRole("button", { name }).click();
    assert.deepEqual(await shapes(page, ""), positions.map(({ id }) => id).sort());
    assert.equal(await page.locator("td").count(), positions.length * slots.length);
  }
  await page.locator("header").getByRole("button", { name: "loop" }).click();
  assert.deepEqual(await page.locator('tr:has(th:text-is("Standing")) td:not(.blocked)').allTextContents(), ["moved Freedom"]);
  assert.deepEqual(await shapes(page, ".gap"), ["aimless", "no-past"]);
}));

await test("a large surface opens group by group, and shows its gaps", () => visit(browser, wide, async (page) => {
  assert.deepEqual(await shapes(page, ":not(.group)"), []);
  await choose(page, "group east");
  assert.equal((await shapes(page, "")).length, 36);
  assert.deepEqual(await shapes(page, ".gap.out"), ["orphan"]);
  await choose(page, "east_2");
  assert.deepEqual(await shapes(page, ""), ["east_0", "east_1", "east_2", "east_3"]);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");
  assert.equal((await shapes(page, ".group")).length, 2);
}));

await test("markup in a spec stays text", () => visit(browser, wide, async (page) => {
  const markup = "</script><!--<img src=x onerror=alert(1)><b>bold</b>";
  await page.locator(".node", { hasText: markup }).click();
  await choose(page, "west_1");
  for (const part of ["header", "nav", "main", "aside"]) assert.ok((await page.locator(part).innerText()).includes(markup), part);
  assert.equal(await page.locator("img, b").count(), 0);
}));

await browser.close();
