// Usage: node tracker.ts (BINARY | URL)
// Each client lists the tracker's tools and works an issue by following affordances.
import assert from "node:assert/strict";

import { type Client, clients } from "./connect.ts";

interface Affordance {
  tool: string;
  args: Record<string, unknown>;
  needs?: string[];
}

interface Envelope {
  ok: boolean;
  say?: string;
  result: { id?: number; title?: string; state?: string } | null;
  error?: { code: string; fields?: { path: string }[] };
  affordances: Affordance[];
}

/** Makes a call, whose answer the client checks against the tool's output schema. */
async function call(client: Client, name: string, args: Record<string, unknown>): Promise<Envelope> {
  const answer = await client.callTool({ name, arguments: args });
  const envelope = answer.structuredContent as Envelope;
  const texts = (answer.content as { text: string }[]).map(({ text }): unknown => JSON.parse(text));
  assert.deepEqual(texts, [envelope]);
  assert.equal(answer.isError === true, !envelope.ok);
  return envelope;
}

function offered(envelope: Envelope, tool: string): Affordance {
  const affordance = envelope.affordances.find((a): boolean => a.tool === tool);
  assert.ok(affordance, `${tool} is not offered in ${JSON.stringify(envelope)}`);
  return affordance;
}

async function checkLists(client: Client): Promise<void> {
  assert.match(client.getInstructions() ?? "", /tracker_search_issues/);

  const { tools } = await client.listTools();
  const names = tools.map(({ name }): string => name);
  for (const name of ["search_issues", "get_issue", "file_issue", "close_issue"]) {
    assert.ok(names.includes(`tracker_${name}`), `${name} is not among ${names.join()}`);
  }
  assert.ok(!names.includes("tracker_delete_issue"), "a member is shown an admin's tool");
  for (const tool of tools) assert.ok(tool.outputSchema, `${tool.name} has no output schema`);

  const [manual] = (await client.listResources()).resources;
  assert.ok(manual, "no resource is listed");
  assert.match(JSON.stringify((await client.readResource({ uri: manual.uri })).contents), /tracker_close_issue/);
}

async function checkCalls(client: Client): Promise<void> {
  const title = 'A <b> & "quoted" 标题';
  const file = offered(await call(client, "tracker_search_issues", {}), "tracker_file_issue");
  assert.deepEqual(file.needs, ["title"]);

  const get = offered(await call(client, file.tool, { ...file.args, title }), "tracker_get_issue");
  const issue = await call(client, get.tool, get.args);
  assert.equal(issue.result?.title, title);

  const close = offered(issue, "tracker_close_issue");
  assert.equal((await call(client, close.tool, close.args)).result?.state, "closed");

  const again = await call(client, close.tool, { ...close.args, lang: "zh" });
  assert.equal(again.error?.code, "already_closed");
  assert.match(again.say ?? "", /已经关闭/);

  const long = offered(await call(client, file.tool, { title, body: "x".repeat(60_000) }), get.tool);
  const firstPart = offered(await call(client, long.tool, long.args), get.tool);
  assert.match((await call(client, firstPart.tool, firstPart.args)).say ?? "", /part 1 .* of 60000 characters/);

  assert.equal((await call(client, get.tool, { id: 0 })).error?.fields?.[0]?.path, "id");
  assert.equal((await call(client, "tracker_delete_issue", get.args)).error?.code, "forbidden");
  await assert.rejects(call(client, "tracker_get_isue", {}), /did you mean .*tracker_get_issue/);
}

const server = process.argv[2];
assert.ok(server, "usage: node tracker.ts (BINARY | URL)");
for (const [name, connect] of Object.entries(clients)) {
  console.log(name);
  const client = await connect(server);
  try {
    await checkLists(client);
    await checkCalls(client);
  } finally {
    await client.close();
  }
}
