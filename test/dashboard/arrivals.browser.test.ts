import { expect, test } from "vitest";
import { agree, button, deliver, eventually, HOOK, link, shows, useChromium } from "../support/browser.ts";
import { startRouse } from "../support/rouse.ts";

const { logIn } = await useChromium();

test("a mistyped secret is a problem on the Overview, which leads to the refused requests", async () => {
  const rouse = await startRouse({ webhooks: [HOOK] });
  const page = await logIn(rouse);
  expect(await deliver(rouse, { title: "lost" }, "another-secret-than-the-hook-has")).toBe(401);
  await shows(page.getByRole("region", { name: "Problems" })).toMatch(/webhook:ci.*secret/s);
  await link(page, "1 refused").waitFor();

  await link(page, "See its arrivals").click();
  await link(page, /^refused/).click();
  await shows(page.getByRole("dialog")).toMatch(/signature.*cannot be replayed/s);
  expect(await button(page, "Replay").count()).toBe(0);
});

test("what a filter dropped is found from the Overview, and replayed once each, in its order", async () => {
  const rouse = await startRouse({ webhooks: [{ ...HOOK, when: "payload.title > 100" }] });
  for (let title = 1; title <= 27; title++) await deliver(rouse, { title });
  await rouse.advance(5000);
  const page = await logIn(rouse);
  const dialog = page.getByRole("dialog");
  await shows(page.getByRole("region", { name: "Arrivals in 24 hours" })).toContain("payload.title > 100");

  await link(page, "27 filtered").click();
  await link(page, /^filtered/)
    .first()
    .click();
  await shows(dialog).toContain('"title": 27');
  await button(dialog, "Replay").click();
  await shows(dialog).toContain("Today's filter drops it");
  await button(dialog, "Replay past the filter").click();
  await shows(dialog).toMatch(/Reply\s+Build: 27/);
  await button(dialog, "Close").click();

  await rouse.restart({ config: { webhooks: [{ ...HOOK, when: "payload.title != 5" }] } });
  const [question] = await Promise.all([agree(page), button(page, "Replay all").click()]);
  expect(question).toContain("26 filtered arrivals");
  await shows(page.locator("main")).toContain("Replayed 25 of 26; 1 still filtered.");
  await Promise.all([agree(page), button(page, "Replay all past the filter").click()]);
  await shows(page.locator("main")).toContain("Replayed 1 of 1.");
  await eventually(() => link(page, /Replayed: \d+ check_run/).count()).toBe(25);
  const texts = (await rouse.messages("webhook:ci")).map(({ text }) => text);
  expect(texts).toHaveLength(27);
  expect(texts.slice(0, 3)).toEqual(["Build: 27", "Build: 1", "Build: 2"]);

  await page.getByLabel("Search").fill("27");
  await page.keyboard.press("Enter");
  await eventually(() => link(page, /^filtered/).count()).toBe(1);
  await link(page, /Replayed: 27/).click();
  const [again] = await Promise.all([agree(page), button(dialog, "Replay").click()]);
  expect(again).toContain("has a message already");
});

test("a trigger's list shows accepted, filtered and refused arrivals by itself, and is not read again for another's", async () => {
  const rouse = await startRouse({ webhooks: [{ ...HOOK, when: 'payload.title != "noise"' }] });
  const page = await logIn(rouse, "view=triggers&trigger=webhook:ci");
  await shows(page.locator("main")).toContain("Nothing has arrived yet.");
  const asked: string[] = [];
  page.on("request", (request) => request.url().includes("api/arrivals?") && asked.push(request.url()));
  await Promise.all([page.waitForResponse(/api\/status/), rouse.send("Elsewhere")]);
  await rouse.ended();
  expect(asked).toEqual([]);
  await deliver(rouse, { title: "nightly" });
  await link(page, /^accepted nightly check_run/).waitFor();
  await deliver(rouse, { title: "noise" });
  await link(page, /^filtered noise/).waitFor();
  await deliver(rouse, { title: "lost" }, "another-secret-than-the-hook-has");
  await link(page, /^refused/).waitFor();
});

test("an answer that is cut off counts as no answer, and the last good one stays until the next", async () => {
  const rouse = await startRouse({ webhooks: [{ ...HOOK, when: "payload.title > 100" }] });
  await deliver(rouse, { title: 1 });
  await rouse.advance(5000);
  const page = await logIn(rouse, "view=triggers&trigger=webhook:ci&outcome=filtered");
  await button(page, "Replay all").waitFor();
  await page.route(/api\/arrivals/, (route) => route.fulfill({ contentType: "application/json", body: '{"arriv' }));
  await deliver(rouse, { title: 2 });
  await shows(page.locator("main")).toMatch(/Rouse cannot be reached.*payload.title > 100/s);
  await page.unrouteAll();
  await link(page, /^filtered 2/).waitFor();
  await eventually(() => page.getByRole("alert").count()).toBe(0);
});
