import { test } from "vitest";
import { deliver, HOOK, link, shows, useChromium } from "../support/browser.ts";
import { receiver } from "../support/receiver.ts";
import { startRouse } from "../support/rouse.ts";

const { logIn } = await useChromium();

test("a receipt says until when quiet hours hold its post", async () => {
  const channels = [{ ...(await receiver()).channel, quietHours: "22:00-07:30" }];
  const rouse = await startRouse({ channels, webhooks: [HOOK] }, { now: "2031-01-01T23:00:00Z" });
  await deliver(rouse, { title: "late" });
  await rouse.advance(1000);
  const page = await logIn(rouse, "view=messages");
  await link(page, /^replying Build/).click();
  await shows(page.locator("body")).toMatch(/quiet hours until .*2 Jan 2031, 0?7:30/);
});
