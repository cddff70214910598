import { expect, test } from "vitest";
import { startGoogle } from "../stand-ins/google.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { webSite } from "../stand-ins/site.ts";
import { deliver, hook, receiver } from "../support/receiver.ts";
import { startRouse } from "../support/rouse.ts";
import { exportOf, filled, importInto } from "./moving-support.ts";

const DAY = 86_400_000;

test("an old backup is imported only on request, and again once retentionDays is raised", async () => {
  const { file, target } = await filled();
  await target.advance(10.5 * DAY);
  const refused = await target.cli(["import", file]);
  expect(refused.stderr).toMatch(/nothing was imported.*\(7\).*3 messages, 3 arrivals.*retentionDays to 12.*--yes/);
  expect([refused.code, (await target.api("GET", "/api/status")).paused]).toEqual([1, false]);
  const planned = await target.cli(["import", file, "--dry-run", "--json"]);
  expect(JSON.parse(planned.stdout).expiring).toEqual({ message: 3, arrival: 3 });

  expect((await target.cli(["import", file, "--yes"])).stdout).toContain("would expire");
  await target.cli(["resume"]);
  await deliver(target, "today");
  await target.advance(0);
  await target.tick();
  expect(await target.messages("webhook:in")).toHaveLength(1);

  await target.restart({ config: { webhooks: [hook()], retentionDays: 30 } });
  expect((await importInto(target, file)).expiring).toEqual({});
  expect(await target.messages("webhook:in")).toHaveLength(4);
});

test("last night's backup repeats no change, mail, run or briefing", async () => {
  const [site, out, google] = [await webSite({ page: "<p>one</p>" }), await receiver(), await startGoogle()];
  const model = await scriptedModel(["Briefing"]);
  const rouse = await startRouse({
    agents: [model.agent],
    channels: [out.channel],
    alertTo: [],
    webhooks: [hook("in", { agent: "relay" })],
    gmail: [google.entry({ agent: "relay", messageTemplate: "{mail.subject}" })],
    watches: [{ id: "page", type: "page", url: `${site.url}/page`, agent: "relay", messageTemplate: "{change.after}" }],
    cron: [
      { id: "briefing", at: "2099-01-01", message: "Sum up.", include: ["webhook:in"] },
      { id: "once", at: new Date(Date.now() + DAY / 2).toISOString(), message: "Once", agent: "relay" },
    ],
  });
  async function goOn(ms) {
    await rouse.advance(ms);
    await rouse.tick();
    await rouse.api("POST", "/api/watches/page/check");
    await rouse.advance(0);
    await rouse.api("POST", "/api/cron/briefing/trigger");
    await rouse.advance(0);
  }
  await deliver(rouse, "yesterday");
  await goOn(0);
  const file = await exportOf(rouse);
  site.pages.page = "<p>two</p>";
  google.receive({ subject: "A mail" });
  await deliver(rouse, "overnight");
  await goOn(DAY);
  const jobs = await rouse.api("GET", "/api/cron");

  await rouse.api("POST", "/api/pause");
  await importInto(rouse, file);
  expect((await rouse.api("GET", "/api/cron")).jobs[1]).toEqual(jobs.jobs[1]);
  await rouse.cli(["resume"]);
  await deliver(rouse, "today");
  await goOn(DAY);
  const posts = out.texts.filter((text) => text !== "Briefing");
  expect(posts.toSorted()).toEqual(["A mail", "Once", "overnight", "today", "two", "yesterday"]);
  expect(model.calls.at(-1).text).toMatch(/^Sum up.\n\n1 message.*today/s);
});
