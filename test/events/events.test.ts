import { once } from "node:events";
import { describe, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { scriptedModel } from "../stand-ins/model.ts";
import { emit, named } from "../support/events.ts";
import { deliver, gate, hook, numbered, pathOf, status } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";

const MINUTE = 60_000;
const IN = "webhook:in";

async function follow(rouse, query = "") {
  const frames = [];
  const socket = new WebSocket(`${rouse.url.replace("http", "ws")}/api/tail${query}`, {
    headers: { authorization: `Bearer ${rouse.token}` },
  });
  socket.on("message", (frame) => frames.push(JSON.parse(frame)));
  onTestFinished(() => socket.terminate());
  await once(socket, "open");
  return frames;
}

describe("the bus", () => {
  test("stats count events and sum their counts, across roll-ups and a restart", async () => {
    const rouse = await startRouse({});
    for (let sent = 0; sent < 130; sent++) await emit(rouse, "skill:gmail:archive_completed", { count: 17 });
    await emit(rouse, "constructor", { count: "many" });
    await rouse.restart();
    expect((await rouse.api("GET", "/api/stats")).events).toEqual({
      "skill:gmail:archive_completed": { times: 130, count: 130 * 17 },
      constructor: { times: 1, count: 0 },
    });
    const first = await rouse.api("GET", "/api/events?limit=100");
    const second = await rouse.api("GET", `/api/events?limit=100&cursor=${first.nextCursor}`);
    expect(new Set([...first.events, ...second.events].map(({ id }) => id)).size).toBe(131);
    expect(second.nextCursor).toBeNull();
  });

  test("refuses forged, misnamed and oversized events", async () => {
    const rouse = await startRouse({});
    for (const name of ["message:done", "problem:opened", "node:connected", "", "a b", "\u001b[2J", 7]) {
      await expect(emit(rouse, name, {})).rejects.toThrow(/400.*bad_event/);
    }
    await expect(emit(rouse, "fine", [1])).rejects.toThrow(/400.*JSON object/);
    await expect(emit(rouse, "fine", { text: "字".repeat(22_000) })).rejects.toThrow(/413.*64 KB/);
    expect((await rouse.api("GET", "/api/events")).events).toEqual([]);
  });

  test("a bus that is down delays no turn and loses no event", async () => {
    const rouse = await startRouse({ webhooks: [hook()] });
    await rouse.faults({ storage: "EventBus" });
    for (const text of numbered(5)) await deliver(rouse, text);
    await rouse.ended(IN, 5);
    await rouse.restart();
    await rouse.faults({});
    await rouse.advance(5 * MINUTE);
    await until(async () => (await named(rouse, "message:done")).length >= 5);
    expect((await named(rouse, "message:done")).map(({ data }) => data.text).reverse()).toEqual(numbered(5));
  });

  test("an event trigger filters, renders and dispatches", async () => {
    const rouse = await startRouse({
      events: [
        {
          id: "big",
          on: "skill:*:archive_completed",
          when: "data.count > 10",
          messageTemplate: "{event}: {data.count}",
        },
      ],
    });
    await emit(rouse, "skill:gmail:archive_completed", { count: 3 });
    const { id } = await emit(rouse, "skill:gmail:archive_completed", { count: 17 });
    expect(await rouse.ended("event:big")).toMatchObject([
      {
        id: `event:big:${id}`,
        channel: "internal:event",
        text: "skill:gmail:archive_completed: 17",
        raw: { triggerType: "event", name: "skill:gmail:archive_completed", data: { count: 17 } },
      },
    ]);
  });

  test("triggers on * come to rest", async () => {
    const rouse = await startRouse({ events: ["a", "b"].map((id) => ({ id, on: "*" })) });
    await emit(rouse, "start", {});
    await until(async () => (await named(rouse, "message:done")).length >= 4);
    await rouse.advance(MINUTE);
    expect([(await rouse.messages("event:a")).length, (await rouse.messages("event:b")).length]).toEqual([2, 2]);
  });

  test("the live stream replays what was missed, and tells of a turn that is under way", async () => {
    const answer = gate();
    const model = await scriptedModel(() => answer.opened.then(() => "ok"));
    const rouse = await startRouse({ agents: [model.agent] });
    const { id } = await emit(rouse, "seen", {});
    await emit(rouse, "missed", {});
    const frames = await follow(rouse, `?after=${id}`);
    await rouse.send("hello");
    await until(() => frames.some(({ type }) => type === "activity"));
    await until(async () => (await rouse.api("GET", "/api/messages")).messages[0].status === "running");
    answer.open();
    await until(() => frames.at(-1).type === "event");
    expect(frames.flatMap(({ event }) => event?.name ?? [])).toEqual(["missed", "message:done"]);
  });

  test("messages are listed across sessions, page by page, each once", async () => {
    const model = await scriptedModel([() => status(400), "ok"]);
    const rouse = await startRouse({ agents: [model.agent] });
    await rouse.send("m0", "s0");
    await rouse.api("POST", `${pathOf((await rouse.ended("s0"))[0])}/retry`);
    for (const [index, text] of numbered(7).entries()) if (index) await rouse.send(text, `s${index % 3}`);
    await until(
      async () => (await named(rouse, "message:done")).filter(({ data }) => data.trigger === "owner").length === 7,
    );
    const texts = [];
    for (let cursor = ""; cursor !== null; ) {
      const page = await rouse.api("GET", `/api/messages?limit=2&cursor=${cursor}`);
      texts.push(...page.messages.filter(({ trigger }) => trigger === "owner").map(({ text }) => text));
      cursor = page.nextCursor;
    }
    expect(texts.sort()).toEqual(numbered(7));
    expect((await rouse.api("GET", "/api/messages?status=dead")).messages).toEqual([]);
  });
});
