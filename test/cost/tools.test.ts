import { expect, test } from "vitest";
import { shop } from "../approvals/support.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { status } from "../support/receiver.ts";
import { runtime, startRouse } from "../support/rouse.ts";

const MINUTE = 60_000;

// These calls fail, since one that succeeds also emits an event, which has its own cost.
test.runIf(runtime === "workerd").each([
  ["a write", 9, (service) => [service.write("a")]],
  ["five reads", 8, () => Array(5).fill({ tool: "shop_get", input: { url: "" } })],
])("a step with %s writes at most %i rows over its life, and goes with its message", async (_, rows, callsOf) => {
  const service = await shop(() => status(400));
  const calls = callsOf(service);
  const model = await scriptedModel(({ text, results }) => (results.length < text * calls.length ? calls : "ok"));
  const rouse = await startRouse({ agents: [{ skills: ["shop"], ...model.agent }], skills: [service.skill] });
  const rowsFor = async (steps, session) => {
    const before = (await rouse.usage()).Session.rowsWritten;
    await rouse.send(String(steps), session);
    await rouse.ended(session);
    await rouse.advance(0);
    await rouse.advance(8 * 24 * 60 * MINUTE);
    // A session prunes at its next alarm.
    await rouse.send("0", session);
    await rouse.advance(0);
    return (await rouse.usage()).Session.rowsWritten - before;
  };
  await rowsFor(0, "warm");
  const [few, many] = [await rowsFor(1, "few"), await rowsFor(9, "many")];
  expect(Math.round((many - few) / 8)).toBeLessThanOrEqual(rows);
});

test("memory costs one call to an object, and only an agent that has it", async () => {
  const model = await scriptedModel(["ok"]);
  const rouse = await startRouse({
    agents: [model.agent, { ...model.agent, id: "mindful", skills: ["memory"] }],
    sessions: [{ id: "mindful", agent: "mindful" }],
  });
  const callsFor = async (session) => {
    const before = (await rouse.usage()).Budget;
    await rouse.send("hello", session);
    await rouse.ended(session);
    await rouse.advance(0);
    const after = (await rouse.usage()).Budget;
    return after.requests - after.alarms - (before.requests - before.alarms);
  };
  expect((await callsFor("mindful")) - (await callsFor("main"))).toBe(1);
});
