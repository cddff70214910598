import { expect, test } from "vitest";
import { requests, startAsking } from "../approvals/support.ts";
import { button, eventually, link, PHONE, shows, useChromium } from "../support/browser.ts";
import { receiver } from "../support/receiver.ts";
import { until } from "../support/rouse.ts";

const { browser, logIn } = await useChromium();

test("requests appear live, are decided where they stand, and show on the receipt", async () => {
  const { rouse, service } = await startAsking();
  const page = await logIn(rouse);
  for (const text of ["<b>first</b>", "second"]) await rouse.send(text);
  await link(page, "Review").click();
  const cards = page.getByRole("region", { name: "shop_request" });
  await eventually(() => cards.count()).toBe(2);
  await shows(cards.first()).toContain('body: "<b>first</b>"');
  const place = await button(cards.last(), "Deny").boundingBox();

  await button(cards.first(), "Approve").click();
  await shows(cards.first()).toContain("closed");
  expect(await button(cards.last(), "Deny").boundingBox()).toEqual(place);
  await cards.last().getByLabel("Reason").fill("not today");
  await button(cards.last(), "Deny").click();
  expect((await rouse.ended("main", 2))[1].reply).toContain("not today");
  expect(service.writes).toEqual(["<b>first</b>"]);

  await link(cards.first(), "owner").click();
  await shows(page.getByRole("region", { name: "Step 1" })).toMatch(
    /15 tokens.*shop_request.*Approved by the owner.*wrote <b>first/s,
  );
  await eventually(() => link(page, "Review").count()).toBe(0);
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
  await shows(page.getByRole("heading")).toContain("Approved by a reader of out");
  await requests(rouse, 0);
  await rouse.ended();
  expect(service.writes).toEqual(["order"]);
});
