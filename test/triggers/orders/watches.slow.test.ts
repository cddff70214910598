import { join } from "node:path";
import { expect, test } from "vitest";
import { atom, post, webSite } from "../../stand-ins/site.ts";
import { deliver, hook, receiver } from "../../support/receiver.ts";
import { startRouse, tempDir, until } from "../../support/rouse.ts";
import { states, waitFor } from "./support.ts";

test("watches, mutes and follow-ups move to another host", async () => {
  const [out, site] = await Promise.all([receiver(), webSite({ feed: atom([post(1)]) })]);
  const config = { channels: [out.channel], webhooks: [hook()] };
  const [old, fresh] = await Promise.all([startRouse(config), startRouse(config)]);
  await old.cli(["watch", "add", "blog", `${site.url}/feed`]);
  await old.api("POST", "/api/mutes", { trigger: "webhook:in" });
  await waitFor(old, "parcel");
  await old.advance(0);
  const file = join(tempDir(), "export.jsonl");
  expect((await old.cli(["export", file])).stdout).toContain("1 stored watch, 1 mute, 1 follow-up");

  site.pages.feed = atom([post(2), post(1)]);
  expect((await fresh.cli(["import", file])).stderr).toBe("");
  await fresh.api("POST", "/api/resume");
  await deliver(fresh, "parcel");
  await until(() => out.texts.length >= 2);
  expect(out.texts.toSorted()).toEqual([
    expect.stringContaining("Post 2"),
    expect.stringContaining("happened: parcel"),
  ]);
  expect(await fresh.ended("webhook:in")).toMatchObject([{ status: "skipped" }]);
  await fresh.cli(["import", file]);
  expect(await states(fresh)).toEqual({ parcel: "met" });
});
