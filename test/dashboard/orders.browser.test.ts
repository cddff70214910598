import { expect, test } from "vitest";
import { post, rss, webSite } from "../stand-ins/site.ts";
import { agree, button, deliver, eventually, HOOK, link, PHONE, shows, useChromium } from "../support/browser.ts";
import { startRouse } from "../support/rouse.ts";

const { logIn } = await useChromium();

test("a mute saves only what was previewed, is named on a muted message's receipt, and is removed", async () => {
  const rouse = await startRouse({ webhooks: [HOOK] });
  for (const title of ["staging", "main", "staging <b>2</b>"]) await deliver(rouse, { title });
  await rouse.advance(5000);
  const page = await logIn(rouse, "view=triggers", PHONE);
  const [dialog, mutes] = [page.getByRole("dialog"), page.getByRole("region", { name: "Mutes" })];

  await button(page, "Add mute").click();
  await dialog.getByLabel("Only when").fill('payload.titel == "staging"');
  await button(dialog, "Preview").click();
  await shows(dialog.getByRole("alert")).toContain("titel");
  await dialog.getByLabel("Only when").fill('payload.title.startsWith("staging")');
  await eventually(() => dialog.getByRole("alert").count()).toBe(0);
  await button(dialog, "Preview").click();
  await shows(dialog.getByRole("status")).toMatch(/hidden 2 of 3 messages.*staging <b>2<\/b>/s);
  await dialog.getByLabel("Id", { exact: true }).fill("quiet");
  await eventually(() => button(dialog, "Save mute").count()).toBe(0);
  await button(dialog, "Preview").click();
  await button(dialog, "Save mute").waitFor();
  expect((await rouse.api("GET", "/api/mutes")).mutes).toEqual([]);
  await button(dialog, "Save mute").click();
  await shows(mutes).toMatch(/quiet.*webhook:ci.*startsWith/s);

  await deliver(rouse, { title: "staging again" });
  await link(page, /Last: skipped/).click();
  await shows(dialog).toContain("The mute quiet hid this message");
  await link(dialog, "See the mutes").click();
  await Promise.all([agree(page), button(mutes, "Remove").click()]);
  await shows(mutes).toContain("Nothing is muted");
});

test("a follow-up is previewed and added, and shows by itself that it was met", async () => {
  const rouse = await startRouse({ webhooks: [HOOK] });
  const page = await logIn(rouse, "view=triggers&add=followup");
  const [dialog, followUps] = [page.getByRole("dialog"), page.getByRole("region", { name: "Follow-ups" })];
  await dialog.getByLabel("About").fill("The release build");
  await dialog.getByLabel("Wait for").fill('payload.title == "release"');
  await dialog.getByLabel(/^By/).fill("2d");
  await button(dialog, "Preview").click();
  await button(dialog, "Save follow-up").click();
  await shows(followUps).toMatch(/waiting\s+The release build/);

  await deliver(rouse, { title: "release" });
  await shows(followUps).toMatch(/met\s+The release build/);
  await Promise.all([agree(page), button(followUps, "Remove").click()]);
  await shows(followUps).toContain("None yet");
});

test("a watch shows what it sees before it is saved, and only a stored one can be removed", async () => {
  const site = await webSite();
  site.pages.news = rss([post(2), post(1)]);
  const rouse = await startRouse({ watches: [{ id: "fixed", type: "feed", url: `${site.url}/news` }] });
  const page = await logIn(rouse, "view=triggers");
  const [dialog, triggers] = [page.getByRole("dialog"), page.getByRole("region", { name: "Other triggers" })];

  await button(page, "Add watch").click();
  await dialog.getByLabel("Id", { exact: true }).fill("news");
  await dialog.getByLabel("Address").fill(`${site.url}/missing`);
  await button(dialog, "Preview").click();
  await shows(dialog.getByRole("alert")).toContain("404");
  await dialog.getByLabel("Address").fill(`${site.url}/news`);
  await button(dialog, "Preview").click();
  await shows(dialog.getByRole("status")).toContain("It sees 2 items now");
  await button(dialog, "Save watch").click();
  await shows(triggers).toContain(`${site.url}/news`);

  await Promise.all([agree(page), button(triggers, "Remove").click()]);
  await shows(triggers).not.toContain("watch:news");
  expect((await rouse.api("GET", "/api/watches")).watches).toMatchObject([{ id: "fixed" }]);
});
