import { expect, test } from "vitest";
import { deliver, deliverAll, hook, numbered, receiver, status } from "../support/receiver.ts";
import { runtime, startRouse, until } from "../support/rouse.ts";
import { spent } from "../support/usage.ts";

const SLOW = 200_000;
const each = hook("in", { sessionId: "s:{payload.text}" });
const totals = async (rouse) => (await rouse.api("GET", "/api/stats")).triggers["webhook:in"] ?? {};

test(
  "status counts all 260 waiting sessions, and a deploy wakes them all",
  async () => {
    const [down, up] = [await receiver("out", () => status(429, { "retry-after": "86400" })), await receiver("out")];
    const configWith = ({ channel }) => ({ alertTo: [], channels: [channel], webhooks: [each] });
    const rouse = await startRouse(configWith(down));
    await rouse.tick();
    await deliverAll(rouse, numbered(260));
    await until(async () => (await rouse.api("GET", "/api/status")).problems[0]?.waiting === 260);
    await rouse.restart({ config: configWith(up) });
    await rouse.tick();
    await until(() => up.texts.length === 260, SLOW);
    expect(up.texts.toSorted()).toEqual(numbered(260).sort());
  },
  SLOW,
);

test(
  "commands cost as much among 1,100 idle sessions as among 50, and reach 1,100 that are concerned",
  async () => {
    let refuses = (text) => text === "bad";
    const out = await receiver("out", ({ text }) => refuses(text) && status(400));
    const rouse = await startRouse({ alertTo: [], channels: [out.channel], webhooks: [each] });
    await deliver(rouse, "bad");
    const commands = async (sessions) => {
      await deliverAll(rouse, numbered(sessions));
      await until(async () => (await totals(rouse)).done === sessions, SLOW);
      await rouse.advance(0);
      return spent(rouse, async () => {
        expect((await rouse.cli(["messages", "show", "webhook:in:m7"])).stdout).toContain("s:m7");
        expect((await rouse.api("GET", "/api/messages?status=queued")).messages).toEqual([]);
        expect(await rouse.api("POST", "/api/messages/skip", { status: "queued" })).toEqual({ count: 0 });
        expect(await rouse.api("POST", "/api/messages/retry", { status: "dead" })).toEqual({ count: 1 });
        await rouse.api("GET", "/api/status");
        await rouse.advance(0);
      });
    };
    const [few, many] = [await commands(50), await commands(1100)];
    expect(many.requests).toBeLessThanOrEqual(few.requests + 3);
    // The margin is for the up to 100 events since the bus last wrote its summaries.
    if (runtime === "workerd") expect(many.rowsRead).toBeLessThanOrEqual(few.rowsRead + 1500);

    refuses = () => true;
    for (let start = 0; start < 1100; start += 20) {
      await Promise.all(
        numbered(1100)
          .slice(start, start + 20)
          .map((text) => deliver(rouse, text, { id: `${text}-again` })),
      );
    }
    const dead = async () => (await rouse.api("GET", "/api/stats")).events["message:dead"].times;
    await until(async () => (await dead()) === 1103, SLOW);
    refuses = () => false;
    expect(await rouse.cli(["messages", "retry", "--status", "dead"])).toMatchObject({
      stderr: "",
      stdout: "Retrying 1101 messages\n",
    });
  },
  3 * SLOW,
);
