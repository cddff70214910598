import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { startRouse, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";

const DAY = 86_400_000;
const reminder = { id: "timesheet", schedule: "0 17 * * FRI", message: "Remind the owner of the timesheet." };
const add = (input) => ({ tool: "cron_add", input });

/** The owner's chat is the second channel, and alerts go to the first. */
async function start(script, config = {}) {
  const model = await scriptedModel(script);
  const posts = { "/alerts": [], "/chat": [] };
  const server = await listen(async (request) => {
    posts[new URL(request.url).pathname].push((await request.json()).text);
    return new Response("ok");
  });
  const rouse = await startRouse(
    {
      timezone: "Europe/Berlin",
      agents: [{ ...model.agent, skills: ["cron", "web"] }],
      skills: [{ id: "web", type: "fetch", hosts: ["127.0.0.1"] }],
      channels: ["alerts", "chat"].map((id) => ({ id, type: "webhook", url: `${server.url}/${id}` })),
      sessions: [{ id: "main", replyTo: "chat" }],
      ...config,
    },
    { now: "2031-01-01T12:00Z" },
  );
  const jobs = async () => (await rouse.api("GET", "/api/cron")).jobs;
  return { rouse, model, jobs, alerts: posts["/alerts"], chat: posts["/chat"] };
}

test("a job is made once though its turn repeats, answers where it was asked, and cannot make jobs", async () => {
  const fail = () => new Response("down", { status: 500 });
  const call = add({ ...reminder, at: null, timezone: "" });
  const { rouse, model, jobs, alerts, chat } = await start([call, fail, "Will do.", "Timesheet!"]);
  await rouse.send("Remind me on Fridays at five");
  await rouse.ended("main");
  expect(await jobs()).toMatchObject([
    { ...reminder, source: "agent", agent: null, madeBy: "owner", nextRun: "2031-01-03T16:00:00.000Z" },
  ]);

  await rouse.advance(3 * DAY);
  await until(() => chat.includes("Timesheet!"));
  expect(model.calls.at(-1).tools.filter((name) => name.startsWith("cron"))).toEqual(["cron_list", "cron_remove"]);
  expect(alerts).toEqual([]);
});

test("an agent changes and removes its own jobs, within the limits, and no others", async () => {
  const { rouse, model, jobs } = await start(
    [
      [add({ ...reminder, schedule: "0,58 * * * *" }), add({ ...reminder, schedule: "* 0 8 * * *" })],
      { tool: "cron_change", input: { id: "owners", enabled: false } },
      Array.from({ length: 21 }, (_, index) => add({ ...reminder, id: `job-${index}` })),
      { tool: "cron_change", input: { id: "job-0", schedule: "* * * * *" } },
      { tool: "cron_change", input: { id: "job-0", at: "2031-01-01T15:00" } },
      { tool: "cron_remove", input: { id: "job-1" } },
      "Done.",
    ],
    { cron: [{ ...reminder, id: "owners" }] },
  );
  await rouse.send("Go");
  await rouse.ended("main");
  const count = (text) => model.calls.at(-1).results.filter((result) => result.includes(text)).length;
  expect([count("at least 5 minutes"), count("that agents made"), count("at most 20")]).toEqual([3, 1, 1]);
  expect(await jobs()).toHaveLength(20);

  // A one-time job gives up its place when it has run.
  await rouse.advance(DAY);
  await rouse.ended("main", 2);
  expect(await jobs()).toHaveLength(19);
});

test("a trigger's reminder has no more skills than its turn had, once the owner lets it act", async () => {
  const { rouse, model } = await start([add(reminder), "Made.", "Ran."], {
    events: [{ id: "outside", on: "ping", skills: ["cron"] }],
  });
  await rouse.api("POST", "/api/events", { name: "ping", data: {} });
  await rouse.ended("event:outside");
  await rouse.api("PATCH", "/api/cron/timesheet", { reminder: false });
  await rouse.advance(3 * DAY);
  await rouse.ended("event:outside", 2);
  expect(model.calls.at(-1).tools).toEqual(["cron_list", "cron_remove"]);
});
