import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { anthropic } from "../stand-ins/providers/anthropic.ts";
import { openrouter } from "../stand-ins/providers/openrouter.ts";
import { demand, providerServer } from "../stand-ins/providers/server.ts";
import { startRouse } from "../support/rouse.ts";

const HOUR = 3_600_000;
const job = (id, more = {}) => ({ id, at: "2099-01-01", message: id, sessionId: id, ...more });
const run = (rouse, id) => rouse.api("POST", `/api/cron/${id}/trigger`);

test("each request begins with the whole of the last, and a header gives each message's time and source", async () => {
  const model = await scriptedModel(["ok"]);
  const rouse = await startRouse(
    {
      timezone: "Asia/Tokyo",
      agents: [{ ...model.agent, skills: ["cron", "memory"] }],
      cron: [job("briefing", { sessionId: "main" })],
    },
    { now: "2027-09-07T14:05:00Z" },
  );
  const turns = [() => rouse.send("Hello"), () => run(rouse, "briefing"), () => rouse.send("Thanks")];
  for (const [index, start] of turns.entries()) {
    await start();
    await rouse.ended("main", index + 1);
    await rouse.advance(HOUR);
  }

  const [first, second, third] = model.calls.map(({ body }) => body);
  expect(third.messages.filter(({ role }) => role === "user").map(({ content }) => content)).toEqual([
    expect.stringMatching(/^\[Tue 7 Sep 2027 23:0\d, your owner\]\nHello$/),
    expect.stringMatching(/^\[Wed 8 Sep 2027 00:0\d, scheduled job "briefing"\. If .* \[SILENT\]\]\nbriefing$/),
    expect.stringMatching(/^\[Wed 8 Sep 2027 01:0\d, your owner\]\nThanks$/),
  ]);
  for (const earlier of [first, second]) {
    expect(third.messages.slice(0, earlier.messages.length)).toEqual(earlier.messages);
    expect(third.tools).toEqual(earlier.tools);
  }
});

test("an agent that is no model is told the time in its instructions", async () => {
  const gateway = await scriptedModel(["ok"]);
  const agents = [{ id: "claw", type: "openclaw", url: gateway.url, token: "gateway-token" }];
  const rouse = await startRouse({ timezone: "Asia/Tokyo", agents }, { now: "2027-09-07T14:05:00Z" });
  await rouse.send("Hello");
  await rouse.ended();
  expect(gateway.calls[0]).toMatchObject({
    header: undefined,
    system: expect.stringMatching(/7 September 2027 at 23:0\d.*Asia\/Tokyo/),
  });
});

test.each([
  ["Anthropic", anthropic, "claude-sonnet-5-5", { type: "ephemeral" }],
  ["OpenRouter", openrouter, "anthropic/claude-sonnet-5.5", { type: "ephemeral" }],
  ["OpenRouter", openrouter, "google/gemini-3-flash", undefined],
])("at %s, only Claude is asked to cache, in chat and with tools (%#)", async (_, dialect, model, asked) => {
  const server = await providerServer(dialect, () => ({ text: "ok" }));
  const agent = { ...server.agent, model };
  const rouse = await startRouse({
    agents: [
      { ...agent, id: "plain" },
      { ...agent, id: "skilled", skills: ["cron"] },
    ],
    cron: [job("lone"), job("tools", { agent: "skilled" })],
  });
  await Promise.all([rouse.send("chat"), run(rouse, "lone"), run(rouse, "tools")]);
  for (const session of ["main", "lone", "tools"]) await rouse.ended(session);
  const sent = Object.fromEntries(server.calls.map(({ texts, body }) => [texts[0], body.cache_control]));
  expect(sent).toStrictEqual({ chat: asked, tools: asked, lone: undefined });
});

test("a server with Claude's API that refuses to cache is asked without that", async () => {
  const refusal = [400, { error: { message: "cache_control: Extra inputs are not permitted" } }];
  const read = (body, request) => demand(!body.cache_control, refusal) ?? anthropic.read(body, request);
  const server = await providerServer({ ...anthropic, read }, () => ({ text: "ok" }));
  const rouse = await startRouse({ agents: [{ id: "proxy", ...server.agent }] });
  await rouse.send("Hello");
  expect(await rouse.ended()).toMatchObject([{ reply: "ok", attempts: [{}] }]);
});
