import { sign } from "@octokit/webhooks-methods";
import { expect, test } from "vitest";
import { capped, holdBack, MIB, startAlone } from "./support.ts";

const WRONG = { "x-hub-signature-256": `sha256=${"0".repeat(64)}` };

test.each([
  [24, "no signature", {}],
  [24, "a wrong signature", WRONG],
])("twenty uploads of %i MiB with %s add under 128 MB, and shut out no event", async (size, _, headers) => {
  const rouse = await startAlone({ webhooks: [{ id: "in", secret: "hook-secret" }] });
  const signedEvent = async (body) => {
    const signed = { "x-hub-signature-256": await sign("hook-secret", body), "x-github-event": "push" };
    return (await rouse.fetch("/webhook/in", { method: "POST", headers: signed, body })).json();
  };
  await signedEvent("{}");
  const body = Buffer.alloc(size * MIB, " ");

  const uploads = await capped(rouse, { mb: 128 }, async () => {
    const started = Array.from({ length: 20 }, () => holdBack(`${rouse.url}/webhook/in`, headers, body));
    await Promise.all(started.map(({ sent }) => sent));
    expect(await signedEvent('{"a":1}')).toMatchObject({ status: "accepted" });
    return started;
  });

  for (const { finish } of uploads) finish();
  for (const { status } of uploads) expect([401, 503, "cut off"]).toContain(await status);
  expect(await signedEvent("{}".padEnd(24 * MIB))).toMatchObject({ status: "accepted" });
});
