import { expect, test } from "vitest";
import { post, rss } from "../stand-ins/site.ts";
import { agree, button, eventually, link, shows, useChromium } from "../support/browser.ts";
import { receiver } from "../support/receiver.ts";
import { startRouse } from "../support/rouse.ts";
import { watching } from "../triggers/watch/support.ts";

const { logIn } = await useChromium();

test("a job is previewed, added, run, disabled once by a double click, enabled and removed", async () => {
  const rouse = await startRouse({ channels: [(await receiver()).channel] });
  const page = await logIn(rouse, "view=triggers");
  const jobs = async () => (await rouse.api("GET", "/api/cron")).jobs;

  await button(page, "Add job").click();
  await page.getByLabel("Id", { exact: true }).fill("new-year");
  await page.getByLabel("Schedule").fill("61 9 1 1 *");
  await shows(page.getByRole("alert")).toContain("61");
  await page.getByLabel("Schedule").fill("30 9 1 1 *");
  await page.getByLabel("Time zone").fill("BST");
  await shows(page.getByRole("alert")).toContain("Europe/London");
  await page.getByLabel("Message").fill("Plan the year.");
  await button(page, "Save job").click();
  await shows(page.getByRole("alert").last()).toContain('timezone: "BST"');
  await page.getByLabel("Time zone").fill("Asia/Tokyo");
  await shows(page.getByRole("list", { name: "Next runs" })).toMatch(/1 Jan 20\d\d.*9:30 GMT\+9/);
  await page.getByRole("dialog").getByLabel("Channel").selectOption("out");
  await button(page, "Save job").click();
  await eventually(jobs).toMatchObject([
    { id: "new-year", schedule: "30 9 1 1 *", timezone: "Asia/Tokyo", replyTo: "out" },
  ]);

  await button(page, "Run now").click();
  await shows(page.getByRole("dialog", { name: "Receipt" })).toMatch(/Reply\s+Plan the year\./);
  await page.keyboard.press("Escape");
  await link(page, /Last: done/).waitFor();

  await button(page, "Disable").click();
  await button(page, "Enable").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  expect(await jobs()).toMatchObject([{ enabled: false }]);
  await button(page, "Enable").click();
  await eventually(jobs).toMatchObject([{ enabled: true }]);
  await Promise.all([agree(page), button(page, "Remove").click()]);
  await eventually(jobs).toEqual([]);

  await rouse.api("POST", "/api/cron", { id: "new-year", schedule: "0 0 1 1 *", message: "Begin again." });
  await shows(page.getByRole("region", { name: "Jobs" })).toContain("Begin again.");
  expect(await link(page, /Last:/).count()).toBe(0);
});

test("a job is edited without undoing a change made elsewhere, and one from the file is only read", async () => {
  const agents = ["first", "second"].map((id) => ({ id, type: "relay" }));
  const cron = [{ id: "daily", schedule: "0 8 * * *", message: "Plan the day.", agent: "second" }];
  const rouse = await startRouse({ agents, cron });
  await rouse.api("POST", "/api/cron", { id: "mine", schedule: "0 9 * * *", message: "Old words.", agent: "second" });
  const page = await logIn(rouse, "view=triggers");
  const dialog = page.getByRole("dialog");

  await button(page, "View").click();
  await shows(dialog).toMatch(/Agent\s+second.*Plan the day\..*openclaw\.json/s);
  expect(await dialog.getByRole("textbox").count()).toBe(0);
  await button(dialog, "Close").click();

  await button(page, "Edit").click();
  expect(await dialog.getByLabel("Agent").inputValue()).toBe("second");
  await dialog.getByLabel("Message").fill("New words.");
  await dialog.getByLabel("Agent").selectOption("Default");
  await rouse.api("PATCH", "/api/cron/mine", { schedule: "0 10 * * *" });
  await button(dialog, "Save job").click();
  await shows(page.getByRole("region", { name: "Jobs" })).toMatch(/At 10:00.*New words\./s);
  expect((await rouse.api("GET", "/api/cron")).jobs.find(({ id }) => id === "mine").agent).toBeNull();
});

test("a job whose agent is gone is a problem, and mending it makes everything work until Rouse is out of reach", async () => {
  const rouse = await startRouse({ agents: [{ id: "old", type: "relay" }] });
  await rouse.api("POST", "/api/cron", { id: "mine", schedule: "0 9 * * *", message: "Plan.", agent: "old" });
  await rouse.restart({ config: { agents: [{ id: "new", type: "relay" }] } });
  const page = await logIn(rouse);
  await shows(page.getByRole("region", { name: "Problems" })).toMatch(/cron:mine.*old/s);

  await link(page, "See the job").click();
  await page.getByLabel("Agent").selectOption("new");
  await button(page, "Save job").click();
  await shows(page.locator("main")).toContain("Everything is working");

  await page.route(/api\/status/, (route) => route.abort());
  await rouse.send("Anything");
  await shows(page.locator("main")).toContain("cannot be reached");
  expect(await page.locator("main").innerText()).not.toContain("Everything is working");
});

test("a watch is checked on request, and shows what it found, its arrivals, and why it fails", async () => {
  const { rouse, site, show } = await watching({ news: { type: "feed" }, paused: { type: "page", enabled: false } });
  await show("news", rss([]));
  const page = await logIn(rouse, "view=triggers");
  await shows(page.locator("main")).toContain("watch:news · feed, every 15m");
  site.pages.news = rss([post(2), post(1)]);
  await button(page, "Check now").click();
  await shows(page.locator("main")).toContain("Found 2 new items.");
  await shows(page.locator("main")).toMatch(/Last check: .*Next check: in /);

  site.pages.news = "<html>Log in";
  await eventually(() => button(page, "Check now").isEnabled()).toBe(true);
  await button(page, "Check now").click();
  await shows(page.locator("main")).toMatch(/The last check failed: .*perhaps to log in/);
  await show("news", rss([post(2), post(1)]));
  await button(page, "Check now").click();
  await shows(page.locator("main")).not.toContain("log in");

  await show("news", "<html>Log in", "<html>Log in");
  await shows(page.locator("main")).toMatch(/failing.*watch:news.*perhaps to log in/is);
  await button(page, "Arrivals").first().click();
  await shows(page.locator("main")).toMatch(/accepted.*item.*accepted.*item/is);
});
