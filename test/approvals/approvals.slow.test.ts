import { expect, test } from "vitest";
import { deliverAll, numbered, receiver } from "../support/receiver.ts";
import { until } from "../support/rouse.ts";
import { decide, requests, startAsking } from "./support.ts";

test("a storm leaves 20 requests open, and the next is asked as one is decided", async () => {
  const out = await receiver();
  const { rouse } = await startAsking({ channels: [out.channel] }, { sessionId: "s:{payload.text}" });
  await deliverAll(rouse, numbered(25));
  await until(async () => (await rouse.api("GET", "/api/approvals")).waiting === 5);
  await rouse.advance(0);
  const asked = () => out.texts.filter((text) => text.includes("asks to run")).length;
  expect(asked()).toBe(20);
  await decide(rouse, (await requests(rouse, 20))[0]);
  await until(() => asked() === 21);
  expect(await rouse.api("GET", "/api/status")).toMatchObject({ ok: true });

  await rouse.api("POST", "/api/messages/skip", { status: "asking" });
  await rouse.advance(0);
  expect(await rouse.api("GET", "/api/approvals")).toEqual({ approvals: [], waiting: 0 });
});
