import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { hook } from "../support/receiver.ts";
import { startRouse } from "../support/rouse.ts";
import { BEARER, holdBack } from "./support.ts";

test("a body has 30 s to arrive", async () => {
  const rouse = await startRouse({ webhooks: [hook(), { id: "signed", secret: "hook-secret" }] });
  const hold = (path, headers) => holdBack(rouse.url + path, headers, Buffer.from('{"text":"hi"}'));
  const inTime = hold("/webhook/in", BEARER);
  const late = [
    hold("/webhook/in", BEARER),
    hold("/webhook/signed", { "x-hub-signature-256": "sha256=00" }),
    hold("/api/sessions/main/messages", { authorization: `Bearer ${rouse.token}` }),
  ];
  const start = performance.now();
  await sleep(26_000);
  inTime.finish();

  expect(await inTime.status).toBe(200);
  expect(await Promise.all(late.map(({ status }) => status))).toEqual([408, 408, 408]);
  expect(performance.now() - start).toBeLessThan(45_000);
});
