import { expect, test } from "vitest";
import { DAY } from "../../src/lib/time.ts";
import { startGoogle } from "../stand-ins/google.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { webSite } from "../stand-ins/site.ts";
import { deliver, hook, receiver } from "../support/receiver.ts";
import { startRouse } from "../support/rouse.ts";
import { exportOf, importInto } from "./moving-support.ts";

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
