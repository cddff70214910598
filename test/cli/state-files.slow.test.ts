import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sign } from "@octokit/webhooks-methods";
import { describe, expect, test } from "vitest";
import { deliver, hook, numbered } from "../support/receiver.ts";
import { runtime, tempDir, until } from "../support/rouse.ts";
import { entryWith, ownProject, serveProject } from "./served-project.ts";

const filesIn = (dir) => (existsSync(dir) ? readdirSync(dir, { recursive: true }) : []);

/** An entry whose clock is past the retention time. Its first tick stands for 90, which visit every session. */
const muchLater = entryWith(
  "",
  `globalThis.realNow ??= Date.now;
  globalThis.ahead ??= 40 * 86_400_000;
  globalThis.ticksLeft ??= 90;
  Date.now = () => realNow() + ahead;
  const many = (name) => async (...args) => {
    for (; ticksLeft > 0; ticksLeft--, ahead += 60_000) await app.worker[name](...args);
  };`,
).replace("default app.worker", 'default { ...app.worker, scheduled: many("scheduled"), tick: many("tick") }');

describe(`on ${runtime}`, { timeout: 300_000 }, () => {
  test("sessions that were only read, or were erased, leave no file", async () => {
    const config = (word) =>
      JSON.stringify({ webhooks: [hook("in", { sessionId: "s:{payload.text}", messageTemplate: word })] });
    const server = await serveProject(runtime, { ...ownProject(), "openclaw.json": config("first") });
    const sessionFiles = () => filesIn(server.path(".rouse")).filter((file) => /Session.\w{64}\.sqlite$/.test(file));
    let reloads = 0;
    /** A tick follows each reload. */
    const tickUntil = (count) =>
      until(async () => {
        server.save("openclaw.json", config(`v${++reloads}`));
        await server.printed("Reloaded", reloads);
        return sessionFiles().length === count;
      }, 100_000).catch(() => expect(sessionFiles()).toHaveLength(count));

    for (const session of numbered(5, "empty")) await server.get(`/api/sessions/s:${session}/messages`);
    for (const session of numbered(3, "used")) await deliver(server, session);
    await server.printed("message:done", 3);
    await tickUntil(3);

    await deliver(server, "empty0");
    await server.printed("message:done", 4);
    for (const session of ["empty0", "used0"])
      expect((await server.get(`/api/sessions/s:${session}/messages`)).messages).toHaveLength(1);

    server.save("src/index.ts", muchLater);
    await tickUntil(0);
  });
});

test("the cache of deliveries is not kept on disk, and an earlier one is removed", async () => {
  const cwd = tempDir();
  const stored = join(cwd, ".rouse/workerd/kv");
  mkdirSync(stored, { recursive: true });
  writeFileSync(join(stored, "expired"), "1");
  const config = JSON.stringify({ webhooks: [{ id: "in", secret: "hook-secret" }] });
  const server = await serveProject("workerd", { "openclaw.json": config }, { cwd });
  const headers = {
    "content-type": "application/json",
    "x-github-event": "push",
    "x-github-delivery": "one",
    "x-hub-signature-256": await sign("hook-secret", "{}"),
  };
  for (const status of ["accepted", "duplicate"]) {
    const response = await server.fetch("/webhook/in", { method: "POST", headers, body: "{}" });
    expect(await response.json()).toMatchObject({ status });
  }
  await server.stop();
  expect(filesIn(stored).filter((file) => /expired|blobs|\w{64}\.sqlite$/.test(file))).toEqual([]);
});
