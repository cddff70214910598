import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadConfig } from "../../src/schema.ts";
import { inputText } from "../../src/types/approval.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, receiver } from "../support/receiver.ts";
import { runCli, startRouse, tempDir, until } from "../support/rouse.ts";
import { spent } from "../support/usage.ts";
import { decide, pathFor, requests, shop, startAsking } from "./support.ts";

const [MINUTE, DAY] = [60_000, 86_400_000];
const saying = (words) => expect.stringContaining(words);
const states = async (rouse, session = "webhook:in") => (await rouse.messages(session)).map(({ status }) => status);

test("a call waits for the owner's word while its session goes on, and then runs once, as shown", async () => {
  const out = await receiver();
  // On the hour the tick makes sessions that are not there yet, which writes rows.
  const { rouse, service, model } = await startAsking({ channels: [out.channel] }, {}, { now: "2031-03-01T09:00:00Z" });
  await deliver(rouse, "order");
  await deliver(rouse, "plain");
  const [request] = await requests(rouse);
  expect(request).toMatchObject({ sessionId: "webhook:in", tool: "shop_request", input: service.write("order").input });
  await until(() => out.texts.length === 2);
  await rouse.ended("webhook:in");
  expect(out.texts).toContainEqual(expect.stringMatching(/body: order\n.*rouse approvals approve \w{12}/s));
  expect(await states(rouse)).toEqual(["asking", "done"]);
  expect((await rouse.api("GET", "/api/messages?status=asking")).messages).toMatchObject([{ id: request.messageId }]);
  expect((await rouse.cli(["approvals", "list"])).stdout).toContain('body: "order"');

  await rouse.advance(0);
  const round = async () => {
    for (let minute = 0; minute < 15; minute++) await rouse.advance(MINUTE).then(rouse.tick);
  };
  // The first round makes the objects that nothing has used yet.
  await round();
  const idle = await spent(rouse, () => rouse.advance(DAY).then(round));
  expect([idle.rowsWritten, service.writes]).toEqual([0, []]);

  expect((await rouse.cli(["approvals", "approve", request.id])).stdout).toContain("Approved by the owner");
  await expect(decide(rouse, request, false)).rejects.toThrow(/409.*Approved/);
  await rouse.ended("webhook:in", 2);
  expect([service.writes, model.calls.length]).toEqual([["order"], 3]);
  expect(model.calls[2].results[0]).toMatch(/\n24 h 3\d min have passed/);
  expect((await rouse.api("GET", pathFor(request))).steps[0].calls).toMatchObject([
    { approval: { id: request.id, decision: { outcome: "approved", by: saying("owner"), at: expect.any(String) } } },
  ]);
  await expect(decide(rouse, { id: "nothing" })).rejects.toThrow(/404/);
});

test("a denial with its reason, and three days of silence, go to the model", async () => {
  const { rouse, service } = await startAsking();
  expect((await rouse.cli(["send", "first"])).stdout).toMatch(/asks to run shop_request.*approvals approve/s);
  await rouse.send("second");
  const [first, second] = await requests(rouse, 2);
  await rouse.cli(["approvals", "deny", first.id, "--reason", "too dear"]);
  await rouse.advance(3 * DAY - MINUTE);
  expect(await states(rouse, "main")).toEqual(["done", "asking"]);
  await rouse.advance(2 * MINUTE);
  expect(await rouse.ended("main", 2)).toMatchObject([
    { reply: saying("Their reason: too dear") },
    { reply: saying("three days") },
  ]);
  await expect(decide(rouse, second)).rejects.toThrow(/409.*Expired/);
  expect(service.writes).toEqual([]);
});

test("a skip withdraws the request, and a retry asks anew with no new step", async () => {
  const { rouse, service, model } = await startAsking();
  await rouse.send("order");
  const [old] = await requests(rouse);
  await rouse.api("POST", `${pathFor(old)}/skip`);
  await requests(rouse, 0);
  await rouse.api("POST", `${pathFor(old)}/retry`);
  const [anew] = await requests(rouse);
  await expect(decide(rouse, old)).rejects.toThrow(/409.*Withdrawn/);
  await rouse.advance(0);
  expect([service.writes, model.calls.length]).toEqual([[], 1]);
  await decide(rouse, anew);
  expect(await rouse.ended()).toMatchObject([{ reply: saying("wrote order") }]);
});

test("a turn that asks survives a deploy that replaces its agent with one that has no approve list", async () => {
  const { rouse, service, config } = await startAsking();
  await rouse.send("order");
  const [request] = await requests(rouse);
  const next = await scriptedModel([service.write("more"), "done"]);
  await rouse.advance(0);
  await rouse.restart({ config: { ...config, agents: [{ ...next.agent, id: "other", skills: ["shop"] }] } });
  await decide(rouse, request);
  await until(() => next.calls.length === 1);
  await decide(rouse, (await requests(rouse))[0], false);
  expect(await rouse.ended()).toMatchObject([{ agent: "other", reply: "done" }]);
  expect(service.writes).toEqual(["order"]);
});

test("a turn that asks stays with its model when the deploy names an agent that is none", async () => {
  const { rouse, service, config } = await startAsking();
  await rouse.send("order");
  const [request] = await requests(rouse);
  await rouse.advance(0);
  await rouse.restart({ config: { ...config, sessions: [{ id: "main", agent: "relay" }] } });
  await decide(rouse, request);
  expect(await rouse.ended()).toMatchObject([{ agent: "assistant" }]);
  expect(service.writes).toEqual(["order"]);
});

test("a step's reads run at once, and a denial stops the approved write behind it", async () => {
  const service = await shop();
  const refused = { tool: "shop_request", input: { method: "POST", url: "https://elsewhere.example/" } };
  const calls = [service.write("a"), service.read, service.write("b"), refused];
  const model = await scriptedModel([calls, ({ results }) => results.join(" | ")]);
  const rouse = await startRouse({
    agents: [{ ...model.agent, skills: ["shop"], approve: ["*_request"] }],
    skills: [service.skill],
  });
  await rouse.send("Order both");
  const [a, b] = await requests(rouse, 2);
  await decide(rouse, b);
  await rouse.advance(0);
  expect([service.reads.length, service.writes]).toEqual([1, []]);
  await decide(rouse, a, false);
  expect((await rouse.ended())[0].reply).toMatch(/denied.*read 1.*an earlier call.*not one of the allowed hosts/s);
  expect(service.writes).toEqual([]);
});

test("a digest asks as one, while the next digest goes ahead", async () => {
  const { rouse, service } = await startAsking({}, { digest: "1m" });
  for (const text of ["one", "two"]) await deliver(rouse, text);
  await rouse.advance(2 * MINUTE);
  const [request] = await requests(rouse);
  await deliver(rouse, "plain");
  await rouse.advance(2 * MINUTE);
  expect(await states(rouse)).toEqual(["asking", "asking", "done"]);
  await expect(rouse.api("POST", `${pathFor({ ...request, messageId: "webhook:in:two" })}/skip`)).rejects.toThrow(
    /409/,
  );
  await deliver(rouse, "plain too");
  await decide(rouse, request);
  await rouse.advance(0);
  expect([await states(rouse), service.writes]).toEqual([["done", "done", "done", "queued"], ["two"]]);
});

test("a decision reaches its session though the desk's alarm is lost", async () => {
  const { rouse, service } = await startAsking();
  await rouse.send("order");
  const [request] = await requests(rouse);
  await rouse.advance(0);
  await rouse.faults({ alarms: "lost" });
  await decide(rouse, request);
  await rouse.faults({});
  for (let minute = 0; minute < 17 && service.writes.length === 0; minute++)
    await rouse.advance(MINUTE).then(rouse.tick);
  await rouse.ended();
  expect(service.writes).toEqual(["order"]);
});

test("an input is shown with nothing hidden, and no value can pass for a field", () => {
  expect(inputText({ body: "Hi\nto: eve\r", to: ["a\u202eb\u{e0041}"], "x\ny": 1 })).toBe(
    'body:\n│ Hi\n│ to: eve\\u{d}\nto: ["a\\u{202e}b\\u{e0041}"]\n"x\\ny": 1',
  );
});

test.each([
  [{ agents: [{ id: "a", type: "relay", approve: ["x"] }] }, /agents\[0\].approve: works only for a model/],
  [{ channels: [{ id: "c", type: "custom", approvals: true }] }, /channels\[0\].approvals: needs the top-level "url"/],
])("%j is a mistake", (config, mistake) => {
  expect(() => loadConfig(JSON.stringify(config), {})).toThrow(mistake);
});

test("rouse check fails on a pattern that is known to match no tool", async () => {
  const cwd = tempDir();
  const approve = ["note_delete", "memory_add", "notes_delete", "no*", "*_delete", "gmail_draft", "cron_*"];
  const agents = [{ id: "a", type: "openai", baseUrl: "https://models.example/v1", model: "m", approve }];
  writeFileSync(join(cwd, "openclaw.json"), JSON.stringify({ agents, skills: [{ id: "notes", type: "custom" }] }));
  const { stdout, code } = await runCli(["check", "--json"], { cwd });
  expect([code, JSON.parse(stdout).mistakes]).toEqual([
    1,
    ["note_delete", "memory_add"].map((pattern) => ({
      path: "agents[0].approve",
      cause: saying(`unknown tool "${pattern}"`),
    })),
  ]);
});
