// Checks the map as a console. Usage: node console.ts TRACKER_URL DEPOT_URL TRANSCRIPT_TO_SAVE
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { choose, launch, shapes, visit } from "./browser.ts";

const [tracker = "", depot = "", transcript = ""] = process.argv.slice(2);
const browser = await launch();

const big = "9007199254740993";
const button = (page: Page, name: string): Locator => page.getByRole("button", { name, exact: true });
const offer = (page: Page, id: string): Locator => page.locator(`.offer:has(.tag:text-is("${id}"))`).first();
const posts = (requests: string[]): number => requests.filter((request) => request.startsWith("POST")).length;

/** Clicks a control that sends a call, and returns the sentence and the result. */
async function answerTo(page: Page, control: Locator): Promise<string> {
  const before = await page.locator("aside h2").elementHandle();
  await control.click();
  await before.waitForElementState("hidden");
  return (await page.locator(".answer, .answer + pre").allTextContents()).join("\n");
}

async function callWithId(page: Page, spec: string, id: string): Promise<string> {
  await choose(page, spec);
  await page.locator('[name="id"]').fill(id);
  return answerTo(page, button(page, "Call"));
}

async function signIn(page: Page, token: string): Promise<void> {
  await page.getByLabel("Bearer token").fill(token);
  await page.keyboard.press("Enter");
}

await test("a way through the tracker is drawn and saved", () => visit(browser, tracker, async (page, requests) => {
  const title = `<img src=x onerror=alert(1)> it's "$HOME"`;
  await choose(page, "search_issues");
  await page.locator('[name="q"]').fill("printer");
  assert.match(await answerTo(page, button(page, "Call")), /^No issue matches\.\n[^]*"items": \[\]/);

  await offer(page, "file_issue").click();
  await page.keyboard.type(title);
  await page.keyboard.press("Enter");
  await button(page, "Cancel").click();
  await page.locator("dialog").waitFor({ state: "detached" });
  assert.equal(posts(requests), 1);
  await button(page, "Call").click();
  assert.match(await answerTo(page, button(page, "Send")), /^Filed issue 1/);

  assert.ok((await answerTo(page, offer(page, "get_issue"))).includes(JSON.stringify(title)));
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(posts(requests), 3);
  assert.deepEqual(await shapes(page, ".taken"), ["file_issue", "get_issue", "search_issues"]);
  assert.equal(await page.locator(".edge.taken").count(), 2);

  assert.match(await callWithId(page, "get_issue", big), new RegExp(`${big}[^]*not_found`));
  await choose(page, "delete_issue");
  assert.match(await page.locator("aside").innerText(), /You may not call this tool/);

  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save as a transcript").click()]);
  await download.saveAs(transcript);
  assert.match(readFileSync(transcript, "utf8"), /^call tracker_search_issues .*\nfollow 0 '\{"title".*\nfollow 0\n! call tracker_get_issue /m);
}));

await test("a token opens generic and staged calls", () => visit(browser, depot, async (page) => {
  await signIn(page, "not-a-known-token");
  await page.getByText("not one that this server knows").waitFor();
  assert.doesNotMatch(await page.content(), /crate/);
  await signIn(page, "token-of-the-clerk");
  assert.match(await callWithId(page, "get_crate", big), new RegExp(`"id": ${big}`));
  await offer(page, "scrap_crate").click();
  assert.match(await page.locator("dialog").innerText(), /scrap_crate destroys something/);
  assert.match(await answerTo(page, button(page, "Send")), /"preview"/);
  await offer(page, "scrap_crate").click();
  assert.match(await answerTo(page, button(page, "Send")), new RegExp(`"scrapped": ${big}`));
}));

await test("a token's scopes hold", () => visit(browser, depot, async (page) => {
  await signIn(page, "token-of-a-visitor");
  await choose(page, "ship_crate");
  assert.match(await page.locator("aside").innerText(), /You may not call this tool/);
  await choose(page, "audit_books");
  assert.match(await answerTo(page, button(page, "Call")), /"code": "forbidden"/);
}));

await browser.close();
