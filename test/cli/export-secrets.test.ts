import { readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { decide, requests, startAsking } from "../approvals/support.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { webSite } from "../stand-ins/site.ts";
import { deliver, hook, receiver } from "../support/receiver.ts";
import { startRouse } from "../support/rouse.ts";
import { following, only } from "../triggers/watch/following.ts";
import { exportOf, importInto, viewOf } from "./moving-support.ts";

test("an export holds no secret, and the text around one keeps its fence", async () => {
  const { rouse, config } = await following({ opened: only("webhook") });
  const model = await scriptedModel(["ok"]);
  const whole = {
    ...config,
    agents: [{ ...model.agent, apiKey: "${KEY}" }],
    webhooks: [hook("in", { messageTemplate: "{payload.text} is mine" })],
  };
  const env = { KEY: "a/key+of-the-model" };
  await rouse.restart({ config: whole, env });
  await rouse.api("POST", "/api/pause");
  await deliver(rouse, `${rouse.token} hook-secret ${env.KEY}`, { id: "1" });
  const file = await exportOf(rouse);
  expect(readFileSync(file, "utf8")).not.toMatch(/test-token|hook-secret|of-the-model|token-of-incidents|whsec_/);
  expect(statSync(file).mode & 0o077).toBe(0);

  const target = await startRouse({ ...whole, watches: [] }, { env });
  await importInto(target, file);
  await target.cli(["resume"]);
  await target.ended("webhook:in");
  expect(model.calls[0].text).toMatch(/^⟦outside⟧[* ]+⟦\/outside⟧ is mine$/);
});

test("secrets that are plain words and numbers leave the stored ids, states and times whole", async () => {
  const words = "true null main done asking message text webhook:in assistant shop_request 2030 1893 Europe/Berlin";
  const env = Object.fromEntries(words.split(" ").map((word, index) => [`W${index}`, word]));
  const out = await receiver();
  const more = {
    timezone: "Europe/Berlin",
    channels: [out.channel, { id: "own", type: "custom", options: Object.keys(env).map((name) => `\${${name}}`) }],
  };
  const options = { env, now: "2030-01-01T00:00:00Z" };
  const { rouse: source, config, service } = await startAsking(more, {}, options);
  await source.api("POST", "/api/cron", { id: "once", at: "2030-06-01", message: "Hello" });
  await source.send("plain");
  await deliver(source, "milk", { id: "1", ok: true, none: null, year: 2030, note: "the main thing" });
  const [request] = await requests(source);
  await source.advance(0);

  const target = await startRouse(config, options);
  await importInto(target, await exportOf(source));
  const view = await viewOf(target);
  const { jobs, usage, triggers } = await viewOf(source);
  expect(view).toMatchObject({ jobs, usage, triggers });
  for (const session of ["main", "webhook:in"]) {
    const [{ raw, ...rest }] = await source.messages(session);
    expect(await target.messages(session)).toMatchObject([rest]);
  }
  expect(view.messages["webhook:in"][0].raw.payload).toEqual({
    "****": "milk",
    ok: true,
    none: null,
    year: 9999,
    note: "the **** thing",
  });
  await target.api("POST", "/api/resume");
  await decide(target, request);
  expect(await target.ended("webhook:in")).toMatchObject([{ status: "done" }]);
  expect(service.writes).toEqual(["milk"]);
});

test("a key is hidden in a watch's page, an event's data, a deep payload and a note, which is not imported twice", async () => {
  const KEY = "key-0123456789abcdef";
  const site = await webSite({ page: "<p>one</p>" });
  const model = await scriptedModel([{ tool: "memory_save", input: { text: `It is ${KEY}` } }, "ok"]);
  const rouse = await startRouse(
    {
      agents: [{ ...model.agent, skills: ["memory"] }],
      webhooks: [hook("in", { agent: "relay" })],
      watches: [{ id: "page", type: "page", url: `${site.url}/page?key=\${KEY}`, agent: "relay" }],
    },
    { env: { KEY } },
  );
  await rouse.api("POST", "/api/watches/page/check");
  site.pages.page = `<p>Your key is ${KEY}</p>`;
  await rouse.api("POST", "/api/watches/page/check");
  const deep = JSON.parse(`${"[".repeat(99)}"${KEY}"${"]".repeat(99)}`);
  await rouse.api("POST", "/api/events", { name: "ping", data: { id: KEY, [KEY]: 1 } });
  await deliver(rouse, "deep", { deep });
  await rouse.send("Remember");
  await Promise.all(["main", "watch:page", "webhook:in"].map((session) => rouse.ended(session)));

  const file = await exportOf(rouse);
  expect(readFileSync(file, "utf8")).toContain("Your key is [secret]");
  expect(readFileSync(file, "utf8")).not.toContain(KEY);
  await importInto(rouse, file);
  expect((await rouse.api("GET", "/api/memory")).notes).toHaveLength(1);
});

test("a reply that is stored in pieces moves whole, with no secret left across a cut", async () => {
  // JSON spells each of these in six characters.
  const KEY = `key-0123${"z".repeat(2000)}`;
  const reply = `${"\u0001".repeat(83_100)}${KEY} end`;
  const model = await scriptedModel([reply]);
  const [config, options] = [{ agents: [{ ...model.agent, apiKey: "${KEY}" }] }, { env: { KEY } }];
  const [source, target] = [await startRouse(config, options), await startRouse(config, options)];
  await source.send("Hello");
  await source.ended("main");
  const file = await exportOf(source);
  expect(readFileSync(file, "utf8").includes("key-0123")).toBe(false);
  await importInto(target, file);
  const [moved] = (await viewOf(target)).messages.main;
  expect(moved.reply === reply.replace(KEY, "*".repeat(KEY.length))).toBe(true);
});
