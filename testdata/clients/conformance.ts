// Usage: node conformance.ts URL
// Runs the official conformance scenarios that need no fixture tools.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { globSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

interface Check {
  id: string;
  status: string;
  errorMessage?: string;
}

const scenarios: Record<string, string[]> = {
  "2026-07-28": [
    "server-stateless",
    "tools-list",
    "resources-list",
    "prompts-list",
    "caching",
    "sep-2164-resource-not-found",
    "dns-rebinding-protection",
    "server-sse-multiple-streams",
    "http-header-validation",
  ],
  "2025-11-25": ["server-initialize", "ping", "tools-list", "server-sse-multiple-streams"],
};

/** The checks of server-stateless that call one of the suite's own fixture tools. */
const needFixtures = new Set([
  "sep-2575-server-rejects-undeclared-capability",
  "sep-2575-missing-capability-http-400",
  "sep-2575-http-server-no-independent-requests-on-stream",
  "sep-2575-server-no-log-without-loglevel",
]);

const cli = join(import.meta.dirname, "node_modules/@modelcontextprotocol/conformance/dist/index.js");
// The suite starts once per scenario, and compiling it is much of the work.
const env = { ...process.env, NODE_COMPILE_CACHE: join(import.meta.dirname, "node_modules/.cache/compiled") };

function run(url: string, version: string, scenario: string): Check[] {
  const out = mkdtempSync(join(tmpdir(), "conformance-"));
  try {
    const args = [cli, "server", "--url", url, "--spec-version", version, "--scenario", scenario, "-o", out];
    const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8", env });
    const [report] = globSync("**/checks.json", { cwd: out });
    assert.ok(report, `${scenario} wrote no report:\n${stdout}${stderr}`);
    return JSON.parse(readFileSync(join(out, report), "utf8")) as Check[];
  } finally {
    rmSync(out, { recursive: true });
  }
}

const url = process.argv[2];
assert.ok(url, "usage: node conformance.ts URL");
for (const [version, names] of Object.entries(scenarios)) {
  for (const scenario of names) {
    const checks = run(url, version, scenario).filter(({ id }): boolean => !needFixtures.has(id));
    const passed = checks.filter(({ status }): boolean => status === "SUCCESS");
    const failed = checks.filter(({ status }): boolean => status === "FAILURE");
    console.log(`${version} ${scenario}: ${passed.length} passed, ${failed.length} failed`);
    for (const check of failed) console.log(`  ${check.id}: ${check.errorMessage ?? ""}`);
    if (failed.length > 0 || passed.length === 0) process.exitCode = 1;
  }
}
