import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { emit, named } from "../support/events.ts";
import { numbered, receiver } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";

test("a call whose answer is lost takes effect once", async () => {
  const model = await scriptedModel(["ok"]);
  const rouse = await startRouse({
    agents: [{ ...model.agent, budget: { turnsPerDay: 2 } }],
    cron: [{ id: "job", schedule: "@yearly", message: "go", agent: "relay" }],
  });
  await rouse.faults({ lostAnswer: "publishOnce" });
  await emit(rouse, "backup:done", {});
  expect(await named(rouse, "backup:done")).toHaveLength(1);

  await rouse.faults({ lostAnswer: "trigger" });
  await rouse.api("POST", "/api/cron/job/trigger");
  expect(await rouse.messages("cron:job")).toHaveLength(1);

  await rouse.faults({ lostAnswer: "acquire" });
  for (const text of numbered(2)) await rouse.send(text);
  expect(await rouse.ended("main", 2)).toMatchObject([{ status: "done" }, { status: "done" }]);

  // A repeat would say that the job exists, as if the command had been wrong.
  await rouse.faults({ lostAnswer: "addJob" });
  await expect(rouse.api("POST", "/api/cron", { id: "new", schedule: "@daily", message: "go" })).rejects.toThrow(/503/);
});

test("an event that is posted again with its id is stored once, also after a restart", async () => {
  const rouse = await startRouse({});
  const post = (id) => rouse.api("POST", "/api/events", { id, name: "backup:done" });
  const first = await post("monday");
  await rouse.restart();
  expect(await post("monday")).toEqual(first);
  await post("tuesday");
  await expect(post("")).rejects.toThrow(/400/);
  expect(await named(rouse, "backup:done")).toHaveLength(2);
});

test("the tests' host holds Rouse to Cloudflare's limits", async () => {
  const service = await receiver();
  const rouse = await startRouse(
    { agents: [{ id: "greedy", type: "custom" }] },
    { entry: "test/support/own-agents.ts" },
  );
  const { id } = await rouse.send(service.channel.url);
  await until(async () => (await rouse.messages())[0].error);
  await rouse.api("POST", `/api/sessions/main/messages/${id}/skip`);
  expect(await rouse.takeBreaches()).toEqual(["Session main alarm: over 50 outside requests in one invocation"]);
});
