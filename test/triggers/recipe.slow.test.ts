// Follows the manual's recipe for a trigger kind, in a copy of the source.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { receiver, status } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";

const MINUTE = 60_000;
const root = join(process.env.ROUSE_TEST_DIR, "recipe");
const recipe = readFileSync("docs/internals/architecture.md", "utf8").split("### A trigger kind")[1];
const [code, listed] = [...recipe.matchAll(/```ts\n(.*?)```/gs)].map(([, block]) => block);
const inCopy = (...args) => spawnSync(process.execPath, args, { cwd: root, encoding: "utf8" });

beforeAll(() => {
  const files = [
    "src",
    "scripts",
    "package.json",
    "tsconfig.json",
    "test/support/instrumented-host.ts",
    "test/support/strict-limits.ts",
  ];
  for (const path of files) cpSync(path, join(root, path), { recursive: true });
  mkdirSync(join(root, "dist"));
  cpSync("dist/dashboard.js", join(root, "dist/dashboard.js"));
  symlinkSync(resolve("node_modules"), join(root, "node_modules"));

  mkdirSync(join(root, "src/triggers/ticket"));
  writeFileSync(join(root, "src/triggers/ticket/index.ts"), code);
  const list = join(root, "src/triggers/index.ts");
  const withKind = readFileSync(list, "utf8").replace(/^export const TRIGGER_KINDS.*/m, listed);
  writeFileSync(list, `import { ticket } from "./ticket/index.ts";\n${withKind}`);
});

async function startDesk(entry = {}) {
  const desk = { tickets: [], asked: [], failure: undefined };
  const server = await listen((request) => {
    const after = Number(new URL(request.url).searchParams.get("after"));
    desk.asked.push(after);
    return desk.failure?.() ?? Response.json(desk.tickets.filter(({ id }) => id > after));
  });
  const out = await receiver();
  const config = { channels: [out.channel], tickets: [{ id: "desk", url: server.url, ...entry }] };
  return { desk, out, config, rouse: await startRouse(config, { root }) };
}

test("the kind compiles, and keeps to the layers", () => {
  expect(inCopy("node_modules/typescript/bin/tsc")).toMatchObject({ status: 0, stdout: "" });
  expect(inCopy("scripts/check-layers.mjs")).toMatchObject({ status: 0, stderr: "" });
});

test("rouse check knows its list, its references and its roots", async () => {
  const { buildCli } = await import(join(root, "scripts/build-cli.mjs"));
  await buildCli(join(root, "dist"));
  const check = (entry) => {
    const tickets = [{ id: "desk", url: "${DESK_URL}", ...entry }];
    writeFileSync(join(root, "openclaw.json"), JSON.stringify({ tickets }));
    const { stdout, stderr } = inCopy("dist/cli.js", "check");
    return stdout + stderr;
  };
  expect(check({})).toMatch(/tickets +desk +off: DESK_URL is not set/);
  expect(check({ agent: "rely" })).toContain('tickets[0].agent: unknown agent "rely"; did you mean "relay"?');
  expect(check({ when: "tiket.id > 1" })).toContain("this trigger has ticket");
});

test("it polls, filters, fills its template, and goes on from its cursor after a restart", async () => {
  const { desk, out, rouse } = await startDesk({ when: "ticket.title != 'spam'" });
  desk.tickets.push({ id: 1, title: "No coffee" }, { id: 2, title: "spam" });
  await rouse.tick();
  expect(await rouse.ended("ticket:desk")).toMatchObject([{ id: "ticket:desk:1", channel: "internal:ticket" }]);

  desk.tickets.push({ id: 3, title: "No tea" });
  await rouse.restart();
  await rouse.advance(5 * MINUTE);
  await rouse.ended("ticket:desk", 2);
  expect(out.texts).toEqual(["New ticket: No coffee", "New ticket: No tea"]);
  expect(desk.asked).toEqual([0, 2]);
  await rouse.advance(0);
  expect((await rouse.api("GET", "/api/status")).triggers).toMatchObject([
    { kind: "ticket", id: "desk", state: "ok", last: { status: "done" } },
  ]);
});

test("a failing poll is a problem until it works, or its entry is gone", async () => {
  const { desk, rouse, config } = await startDesk();
  const problems = async () => (await rouse.api("GET", "/api/status")).problems;
  for (const mend of [
    () => Object.assign(desk, { failure: undefined }),
    () => rouse.restart({ config: { ...config, tickets: [] } }),
  ]) {
    desk.failure = () => status(401);
    await rouse.advance(5 * MINUTE);
    await rouse.tick();
    await until(async () => (await problems()).length > 0);
    expect(await problems()).toMatchObject([{ subject: "ticket:desk", kind: "setup" }]);
    await mend();
    await rouse.advance(5 * MINUTE);
    await until(async () => (await problems()).length === 0);
  }
});
