import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { notesServer } from "../stand-ins/mcp.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, hook, pathOf, receiver } from "../support/receiver.ts";
import { runtime, startRouse, tempDir, until } from "../support/rouse.ts";

const IN = "webhook:in";
const DAY = 86_400_000;

test("the largest payload, text, reply and tool results together end as done, whole", async () => {
  const notes = await notesServer("token-of-notes", { echoes: true });
  const reply = `${"\u0001".repeat(150_000)}${"😀".repeat(24_000)}`;
  const writes = Array.from({ length: 16 }, (_, index) => ({
    tool: "notes_echo",
    input: { text: `${index}${"字".repeat(30_000)}` },
  }));
  const model = await scriptedModel([writes, reply, "short"]);
  const out = await receiver();
  const rouse = await startRouse({
    agents: [model.agent],
    skills: [{ id: "notes", type: "mcp", url: notes.url, headers: { authorization: "Bearer token-of-notes" } }],
    channels: [out.channel],
    webhooks: [hook("in", { skills: ["notes"] })],
  });
  const payload = { id: "big", filler: "x".repeat(395_000) };
  await deliver(rouse, "\u0001".repeat(100_000), payload);
  const [message] = await rouse.ended(IN);
  expect([message.status, message.attempts.length, message.toolCalls.filter(({ error }) => !error).length]).toEqual([
    "done",
    2,
    16,
  ]);
  expect(out.texts[0] === reply && message.reply === reply).toBe(true);
  expect((await rouse.api("GET", pathOf(message))).raw.payload.filler).toBe(payload.filler);

  await deliver(rouse, "next");
  await rouse.ended(IN, 2);
  expect(model.calls.at(-1).messages.map(({ role }) => role)).toEqual(["system", "user", "assistant", "user"]);
});

test("an expired session leaves no data behind, and can begin again", async () => {
  const stateDir = join(tempDir(), "state, with a comma");
  const rouse = await startRouse(
    { webhooks: [hook("in", { sessionId: "pr:{payload.id2}" })] },
    { stateDir, now: "2030-01-01T08:10Z" },
  );
  const largeFiles = () =>
    readdirSync(stateDir, { recursive: true }).filter(
      (file) => file.includes("Session") && statSync(join(stateDir, file)).size > 500_000,
    );
  await deliver(rouse, "m", { id2: 7, filler: "x".repeat(900_000) });
  await rouse.ended("pr:7");
  await until(async () => (await rouse.api("GET", "/api/events")).events.length === 1);
  expect(largeFiles()).not.toEqual([]);
  await rouse.advance(8 * DAY);
  for (let minute = 0; minute < 15; minute++) {
    await rouse.advance(60_000);
    await rouse.tick();
  }
  expect((await rouse.api("GET", "/api/sessions")).sessions).toEqual([]);
  // workerd empties the database in its log, and shrinks the files later.
  if (runtime === "deno") expect(largeFiles()).toEqual([]);
  await deliver(rouse, "again", { id2: 7 });
  expect(await rouse.ended("pr:7")).toMatchObject([{ reply: "again" }]);
  await until(async () => (await rouse.api("GET", "/api/sessions")).sessions.length === 1);
});
