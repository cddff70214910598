import { expect, test } from "vitest";
import { MINUTE } from "../../src/lib/time.ts";
import { loadConfig } from "../../src/schema.ts";
import { skillList, skillsIn } from "../../src/skills/index.ts";
import { startGoogle } from "../stand-ins/google.ts";
import { notesServer } from "../stand-ins/mcp.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, deliverAll, numbered, receiver, status } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";
import { decide, problems, reporting, requests, shop, startAsking } from "./support.ts";

const saying = (words) => expect.stringContaining(words);

/** One service behind two skills, of which only `risky` needs approval. */
async function startMixed(callsOf) {
  const service = await shop();
  const risky = (body) => ({ ...service.write(body), tool: "risky_request" });
  const model = await scriptedModel(reporting(callsOf(service.write, risky)));
  const rouse = await startRouse({
    agents: [{ ...model.agent, skills: ["shop", "risky"], approve: ["risky_request"] }],
    skills: [service.skill, { ...service.skill, id: "risky" }],
  });
  await rouse.send("Go");
  return { rouse, service };
}

test("a step's writes run in the model's order, each as soon as those before it are approved", async () => {
  const { rouse, service } = await startMixed((safe, risky) => [
    safe("1"),
    risky("2"),
    safe("3"),
    risky("4"),
    safe("5"),
  ]);
  const [second, fourth] = await requests(rouse, 2);
  expect(service.writes).toEqual(["1"]);
  await decide(rouse, second);
  await until(() => service.writes.length === 3);
  await rouse.advance(0);
  expect([service.writes, (await rouse.messages())[0].status]).toEqual([["1", "2", "3"], "asking"]);
  await decide(rouse, fourth);
  await rouse.ended();
  expect(service.writes).toEqual(["1", "2", "3", "4", "5"]);
});

test("a denial withdraws the requests behind it, and the model is told what did not run", async () => {
  const { rouse, service } = await startMixed((safe, risky) => [risky("1"), safe("2"), risky("3")]);
  const [first, third] = await requests(rouse, 2);
  await decide(rouse, first, false);
  expect((await rouse.ended())[0].reply).toMatch(/denied.*\| .*an earlier call.*\| .*an earlier call/);
  await requests(rouse, 0);
  await expect(decide(rouse, third)).rejects.toThrow("Withdrawn, since an earlier request was not approved");
  expect(service.writes).toEqual([]);
});

test("an approved call runs although its agent is out of budget and the fallback lacks the skill", async () => {
  const service = await shop();
  const model = await scriptedModel(reporting(service.write("order")));
  const first = { ...model.agent, skills: ["shop"], approve: ["shop_request"], budget: { tokensPerDay: 15 } };
  const rouse = await startRouse({
    agents: [
      { ...first, fallback: "spare" },
      { ...model.agent, id: "spare" },
    ],
    skills: [service.skill],
  });
  await rouse.send("Go");
  await decide(rouse, (await requests(rouse))[0]);
  expect(await rouse.ended()).toMatchObject([{ agent: "spare", reply: saying("wrote order") }]);
  expect(service.writes).toEqual(["order"]);
});

test("an approved call waits while its server is down, and holds up no later message", async () => {
  const notes = await notesServer("token");
  let isDown = false;
  const proxy = await listen((request) => (isDown ? status(502) : fetch(notes.url, request)));
  const add = { tool: "notes_add", input: { text: "plan" } };
  const model = await scriptedModel((call) => (call.text.includes("plain") ? "ok" : reporting(add)(call)));
  const rouse = await startRouse({
    agents: [{ ...model.agent, skills: ["notes"], approve: ["notes_add"] }],
    skills: [{ id: "notes", type: "mcp", url: proxy.url, headers: { Authorization: "Bearer token" } }],
  });
  await rouse.send("Go");
  const [request] = await requests(rouse);
  isDown = true;
  await decide(rouse, request);
  for (let tries = 0; tries < 7; tries++) await rouse.advance(5 * MINUTE);
  await rouse.send("plain");
  expect(await rouse.ended()).toMatchObject([{ reply: "ok" }]);
  isDown = false;
  await rouse.advance(5 * MINUTE);
  expect((await rouse.ended("main", 2))[0]).toMatchObject({ status: "done", reply: saying("note 1") });
  await until(async () => (await problems(rouse)).length === 0);
});

test("a pattern that matches none of a server's tools is a problem, and each of its writes asks", async () => {
  const notes = await notesServer("token");
  const model = await scriptedModel(
    reporting([{ tool: "notes_list_all" }, { tool: "notes_add", input: { text: "a" } }]),
  );
  const rouse = await startRouse({
    agents: [{ ...model.agent, skills: ["notes"], approve: ["notes_wipe", "notes_save*"] }],
    skills: [{ id: "notes", type: "mcp", url: notes.url, headers: { Authorization: "Bearer token" } }],
  });
  await rouse.send("Go");
  expect(await requests(rouse)).toMatchObject([{ tool: "notes_add" }]);
  const [problem] = await until(async () => (await problems(rouse)).length > 0 && problems(rouse));
  expect(problem).toMatchObject({ subject: "skill:notes", cause: saying('"notes_save*"'), fix: saying("notes_add") });
  expect(notes.notes).toEqual([]);
});

test("the names that approve is checked against are those of the built-in tools", async () => {
  const [model, google] = [await scriptedModel(["ok"]), await startGoogle()];
  const config = { agents: [{ ...model.agent, skills: skillList.builtIn.ids }], gmail: [google.entry()] };
  const rouse = await startRouse(config);
  await rouse.send("Go");
  await rouse.ended();
  const known = skillsIn(loadConfig("{}", {})).flatMap(({ prefix, tools }) => tools.map((tool) => `${prefix}_${tool}`));
  expect(model.calls[0].tools.toSorted()).toEqual(known.toSorted());
});

test("twenty open requests of a webhook do not hide the owner's own", async () => {
  const { rouse } = await startAsking();
  await deliverAll(rouse, numbered(21));
  await until(async () => (await rouse.api("GET", "/api/approvals")).waiting === 1);
  await rouse.send("mine");
  expect((await requests(rouse, 21)).at(-1)).toMatchObject({ trigger: "owner" });
});

test("a request that was decided before its post went out is never posted", async () => {
  let isDown = true;
  const out = await receiver("out", () => isDown && status(503));
  const { rouse } = await startAsking({ channels: [out.channel] });
  await deliver(rouse, "order");
  const [request] = await requests(rouse);
  await until(() => out.posts.length > 0);
  await decide(rouse, request);
  expect(await rouse.ended("rouse:approvals")).toMatchObject([{ status: "skipped" }]);
  isDown = false;
  await rouse.cli(["messages", "retry", "--status", "skipped"]);
  await rouse.advance(10 * MINUTE);
  await rouse.ended("webhook:in");
  expect(out.texts).toEqual([saying("wrote order")]);
});
