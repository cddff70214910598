import { describe, expect, test } from "vitest";
import { HOUR, MINUTE } from "../../src/lib/time.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, deliverAll, gate, numbered, status } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";
import { done, each, hangingIn, nameOf, now, problems, said } from "./support.ts";

describe("places", () => {
  test("a restart, or a gate that is down, loses no message and no place", async () => {
    const model = await scriptedModel([() => gate().opened, "ok"]);
    const rouse = await startRouse({ agents: [{ ...model.agent, concurrency: 1 }], webhooks: [each()] });
    await deliver(rouse, "m0");
    await until(() => model.calls.length === 1);
    for (const text of ["m1", "m2"]) await deliver(rouse, text);
    await rouse.advance(0, hangingIn(["m0"]));
    await rouse.restart();
    await done(rouse, 3);

    await rouse.faults({ storage: "Budget" });
    await deliver(rouse, "m3");
    await until(async () => (await rouse.messages("s:m3"))[0].error?.includes("storage is unavailable"));
    await rouse.faults({});
    await rouse.advance(MINUTE);
    await done(rouse, 4);
    await until(async () => (await problems(rouse)).length === 0);
  });
});

describe("budgets", () => {
  test("60 sessions at once spend no more than 20 turns' worth, and the briefing still runs", async () => {
    const model = await scriptedModel(["ok"]);
    const rouse = await startRouse(
      {
        agents: [{ ...model.agent, budget: { tokensPerDay: 20 * 15 } }],
        cron: [{ id: "briefing", schedule: "0 8 * * *", message: "hello" }],
        webhooks: [each()],
      },
      { now },
    );
    await rouse.tick();
    await deliverAll(rouse, numbered(60));
    await until(async () => (await problems(rouse))[0]?.waiting === 44);
    await rouse.advance(HOUR);
    expect(await rouse.ended("cron:briefing")).toMatchObject([{ status: "done" }]);
    expect(model.calls).toHaveLength(17);
    await rouse.advance(16 * HOUR);
    await done(rouse, 32);
  });

  test("what an answer had used when its time ran out is counted", async () => {
    const start = `data: ${JSON.stringify({ ...said("x"), usage: { prompt_tokens: 1000, completion_tokens: 1 } })}\n\n`;
    const endless = () => new ReadableStream({ start: (stream) => stream.enqueue(new TextEncoder().encode(start)) });
    const model = await scriptedModel(
      () => new Response(endless(), { headers: { "content-type": "text/event-stream" } }),
    );
    const rouse = await startRouse({ agents: [{ ...model.agent, timeout: "2s", budget: { tokensPerDay: 500 } }] });
    await rouse.send("hello");
    await until(async () => (await problems(rouse)).some(({ cause }) => cause.includes("1001 of 500 tokens")));
  });
});

describe("outages", () => {
  test("one session tries for all, another each time, and all go on when the agent is back", async () => {
    let isDown = true;
    const model = await scriptedModel(() => (isDown ? status(503) : "ok"));
    const rouse = await startRouse({ agents: [model.agent], webhooks: [each()] });
    await deliverAll(rouse, numbered(20));
    await until(async () => (await problems(rouse))[0]?.waiting === 20);
    for (let step = 0; step < 6; step++) await rouse.advance(5 * MINUTE);
    const before = model.calls.length;
    for (let step = 0; step < 5; step++) await rouse.advance(5 * MINUTE);
    expect(new Set(model.calls.slice(before).map(nameOf)).size).toBe(5);
    expect(model.calls).toHaveLength(before + 5);
    isDown = false;
    await rouse.advance(5 * MINUTE);
    await done(rouse, 20);
  });
});
