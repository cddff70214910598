import { createHmac, randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import JSON5 from "json5";
import { expect, test } from "vitest";
import { runCli, startRouse, tempDir, until } from "./support/rouse.ts";
import { listen } from "./support/server.ts";

const page = readFileSync("docs/guides/extending.md", "utf8");
const example = (language) => page.split(`\`\`\`${language}\n`)[1].split("```")[0];

/** Runs the manual's example, with a pager on loopback that answers with each status in turn. */
async function startExample({ statuses = [], changes = {} } = {}) {
  const pages = [];
  const pager = await listen(async (request) => {
    pages.push(await request.text());
    return new Response("", { status: statuses.shift() ?? 200 });
  });
  const entry = join(process.env.ROUSE_TEST_DIR, `${randomUUID()}.ts`);
  writeFileSync(entry, example("ts").replace("https://pager.example", pager.url));
  const config = { ...JSON5.parse(example("json5")), alertTo: [], ...changes };
  const rouse = await startRouse(config, { entry, env: { SHOP_SECRET: "shop-secret" } });
  const order = (name, secret = "shop-secret") => {
    const body = JSON.stringify({ order: name });
    const headers = {
      "content-type": "application/json",
      "x-shop-signature": createHmac("sha256", secret).update(body).digest("hex"),
    };
    return rouse.fetch("/webhook/shop", { method: "POST", headers, body });
  };
  return { rouse, pages, order };
}

test("a custom sender, agent and channel carry a message once, through an outage", async () => {
  const { rouse, pages, order } = await startExample({ statuses: [503] });
  expect((await order("a1", "wrong")).status).toBe(401);
  expect(await (await order("a1")).json()).toMatchObject({ status: "accepted", id: "webhook:shop:a1" });
  expect(await (await order("a1")).json()).toMatchObject({ status: "duplicate" });
  expect(await rouse.ended("webhook:shop", 1)).toMatchObject([{ status: "done", reply: "ORDER A1" }]);
  expect(pages).toEqual(["ORDER A1", "ORDER A1"]);
});

test("a handler hears of a dead message, and its own event fires a trigger", async () => {
  const { rouse, order } = await startExample({ statuses: [400] });
  await order("b2");
  expect(await rouse.ended("webhook:shop", 1)).toMatchObject([{ status: "dead" }]);
  expect(await rouse.ended("event:pager-trouble", 1)).toMatchObject([{ reply: "NOT PAGED: ORDER B2" }]);
});

test("a model calls a custom skill", async () => {
  const model = await listen(async (request) => {
    const last = (await request.json()).messages.at(-1);
    const call = { id: "call_1", type: "function", function: { name: "dice_roll", arguments: "{}" } };
    const choice =
      last.role === "tool"
        ? { message: { role: "assistant", content: last.content }, finish_reason: "stop" }
        : { message: { role: "assistant", content: null, tool_calls: [call] }, finish_reason: "tool_calls" };
    return Response.json({ choices: [{ index: 0, ...choice }] });
  });
  const agents = [{ id: "model", type: "openai", baseUrl: model.url, model: "any", skills: ["dice"] }];
  const { rouse } = await startExample({ changes: { agents } });
  await rouse.send("roll");
  const [message] = await rouse.ended("main", 1);
  expect(message.reply).toMatch(/"rolled": ?[1-6]/);
});

test("a custom entry with no code behind it waits, and says what is missing", async () => {
  const rouse = await startRouse({ agents: [{ id: "absent", type: "custom" }] });
  await rouse.send("hello");
  const message = await until(async () => (await rouse.messages("main")).find(({ error }) => error));
  expect(message).toMatchObject({ status: "queued", error: expect.stringContaining("absent") });
});

test("a secret's name in lower case within options is a mistake", async () => {
  const cwd = tempDir();
  const skills = [{ id: "vault", type: "custom", options: { keys: ["${key}"] } }];
  writeFileSync(join(cwd, "openclaw.json"), JSON.stringify({ skills }));
  const { code, stderr } = await runCli(["check"], { cwd });
  expect(code).toBe(1);
  expect(stderr).toMatch(/options\.keys\[0\].*upper case/);
});
