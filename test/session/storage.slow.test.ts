import { expect, test } from "vitest";
import { notesServer } from "../stand-ins/mcp.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, hook, pathOf, receiver } from "../support/receiver.ts";
import { startRouse } from "../support/rouse.ts";

const IN = "webhook:in";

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
