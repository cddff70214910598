import { expect, test } from "vitest";
import { requests, startAsking } from "../approvals/support.ts";
import { button, eventually, link, PHONE, shows, useChromium } from "../support/browser.ts";
import { receiver } from "../support/receiver.ts";
import { until } from "../support/rouse.ts";

const { browser, logIn } = await useChromium();

test("requests appear live, are decided where they stand, and show on the receipt", async () => {
  const { rouse, service } = await startAsking();
  const page = await logIn(rouse);
  await rouse.send("<b>first</b>");
  await requests(rouse, 1);
  await rouse.send("second", "other");
  await link(page, "Review").click();
  const cards = page.getByRole("region", { name: "shop_request" });
  await eventually(() => cards.count()).toBe(2);
  await shows(cards.first()).toMatch(/asks to.*Started by your message\s+<b>first<\/b>.*body\s+<b>first<\/b>/s);
  const place = await button(cards.last(), "Deny").boundingBox();

  await button(cards.first(), "Approve").click();
  await shows(cards.first()).toContain("Approved");
  expect(await button(cards.last(), "Deny").boundingBox()).toEqual(place);
  await cards.last().getByLabel("Reason").fill("not today");
  await button(cards.last(), "Deny").click();
  expect((await rouse.ended("other"))[0].reply).toContain("not today");
  await rouse.ended();
  expect(service.writes).toEqual(["<b>first</b>"]);

  await link(cards.first(), "owner").click();
  await shows(page.getByRole("region", { name: "Step 1" })).toMatch(
    /15 tokens.*shop_request.*Approved\..*by the owner.*wrote <b>first/s,
  );
  await eventually(() => link(page, "Review").count()).toBe(0);
});

test("a Deny that loses to another's Approve says so, and a request that was closed elsewhere shows how", async () => {
  const { rouse, service } = await startAsking();
  await rouse.send("first");
  await requests(rouse, 1);
  await rouse.send("second", "other");
  const [first, second] = await requests(rouse, 2);
  const page = await logIn(rouse, "approvals=open", PHONE);
  const cards = page.getByRole("dialog").getByRole("region");
  const approveFirst = async (route) => {
    await rouse.api("POST", `/api/approvals/${first.id}`, { approve: true });
    await route.continue();
  };
  await page.route(`**/approvals/${first.id}`, approveFirst, { times: 1 });
  await button(cards.first(), "Deny").tap();
  await shows(cards.first()).toMatch(/Your Deny came too late\. Approved/);
  await eventually(() => service.writes).toEqual(["first"]);

  await rouse.api("POST", `/api/approvals/${second.id}`, { approve: false, reason: "not today" });
  await shows(cards.last()).toMatch(/Denied.*not today/);
});

test("the page behind a link decides on a phone", async () => {
  const out = await receiver();
  const { rouse, service } = await startAsking({
    url: "https://rouse.example",
    channels: [{ ...out.channel, approvals: true }],
  });
  await rouse.send("order");
  const [path] = /\/approve\/\w+/.exec(await until(() => out.texts[0]));
  const page = await browser.newPage(PHONE);
  await page.goto(rouse.url + path);
  await button(page, "Approve").tap();
  await shows(page.getByRole("heading", { level: 1 })).toContain("Approved.");
  await requests(rouse, 0);
  await rouse.ended();
  expect(service.writes).toEqual(["order"]);
});
