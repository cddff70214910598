import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { TELEGRAM_OWNER, telegramRequest, telegramStandIn } from "../stand-ins/telegram.ts";
import { button, deliver, eventually, HOOK, link, PHONE, shows, useChromium } from "../support/browser.ts";
import { startRouse } from "../support/rouse.ts";

const { logIn } = await useChromium();
const texts = async (rouse, session = "main") => (await rouse.messages(session)).map(({ text }) => text);

test("a reply is rendered and opens at its start, loads nothing, and its receipt has the prompt", async () => {
  const reply = [
    "# Plan\n\n- **Book** [the train](https://example.com/t)",
    "![x](https://example.com/x.png) <img src=https://example.com/y.png> [go](javascript:alert(1))",
    "A long one.\n".repeat(80),
  ].join("\n\n");
  const model = await scriptedModel([reply]);
  const agents = [
    { ...model.agent, instructions: "Be brief." },
    { id: "relay", type: "relay" },
  ];
  const rouse = await startRouse({ agents, webhooks: [{ ...HOOK, agent: "relay" }] });
  const page = await logIn(rouse, "view=chat", PHONE);
  await rouse.send("What now?");
  await shows(page.locator(".reply li strong")).toBe("Book");
  const addresses = await page.$$eval(".reply a", (links) => links.map(({ href }) => href));
  expect(addresses).toEqual(["t", "x.png", "y.png"].map((path) => `https://example.com/${path}`));
  expect(await page.locator("img").count()).toBe(0);
  const [log, heading] = [await page.getByRole("log").boundingBox(), await page.locator(".reply h1").boundingBox()];
  expect(heading.y).toBeGreaterThanOrEqual(log.y);
  expect(heading.y).toBeLessThan(log.y + 100);

  await link(page, "just now").click();
  await page.getByText("What the model was told").click();
  await shows(page.getByRole("dialog")).toMatch(/Be brief\..*0 earlier turns.*What now\?/s);

  const title = "**now** [log in](https://example.com) https://example.com";
  await deliver(rouse, { title });
  await page.goto(`${rouse.url}/#view=chat&session=webhook:ci`);
  await shows(page.locator(".reply")).toBe(`Build: ${title}`);
  expect(await page.locator(".reply :is(a, strong)").count()).toBe(0);
});

test("what is typed reaches the session in the field whole, in order and once, however slow the sending", async () => {
  const rouse = await startRouse({});
  const page = await logIn(rouse, "view=chat");
  const field = page.getByLabel("Message");
  await field.fill("a");
  await page.reload();
  expect(await field.inputValue()).toBe("a");

  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(/messages$/, (route) => held.then(() => route.continue()), { times: 1 });
  await field.press("Enter");
  await field.pressSequentially("second\nbanana");
  await shows(page.locator(".composer")).toMatch(/Sending.*a\s+Sending.*second/s);
  release();
  await eventually(() => texts(rouse)).toEqual(["a", "second"]);
  await eventually(() => page.locator(".unsent").count()).toBe(0);
  expect(await field.inputValue()).toBe("banana");

  await page.route(/messages$/, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await button(page, "Send").click();
  await shows(page.getByRole("alert")).toContain("cannot be reached");
  await page.reload();
  await button(page, "Send again").click();
  await eventually(() => page.locator(".unsent").count()).toBe(0);
  expect(await texts(rouse)).toEqual(["a", "second", "banana"]);

  // A tap on a phone need not take the focus from the field.
  await field.fill("Elsewhere");
  await page.getByLabel("Session").pressSequentially("trip");
  await button(page, "Send").dispatchEvent("click");
  await shows(page.locator(".reply").first()).toBe("Elsewhere");
  expect(await texts(rouse, "trip")).toEqual(["Elsewhere"]);
});

test("the open session is not slowed by busy others", async () => {
  const rouse = await startRouse({});
  const page = await logIn(rouse, "view=chat");
  let socket = null;
  await page.routeWebSocket(/tail/, (opened) => {
    socket = opened;
  });
  // The pause between the page's refreshes never ends, as if other sessions kept it at its longest.
  await page.addInitScript(() => {
    const original = setTimeout;
    window.setTimeout = (work, ms, ...rest) => original(work, ms === 250 ? 1e9 : ms, ...rest);
  });
  await page.reload();
  await page.getByText("Nothing has been said").waitFor();
  await eventually(() => socket).toBeTruthy();
  const announce = (sessionId) => socket.send(JSON.stringify({ type: "activity", sessionId }));
  await Promise.all([page.waitForResponse(/main\/messages/), announce("other")]);

  await rouse.send("Hello");
  await rouse.ended();
  announce("main");
  await shows(page.locator(".reply")).toBe("Hello");
});

test("commands are answered, a waiting message says why, and messages that share a turn get one reply", async () => {
  const model = await scriptedModel(({ text }) => (text.includes("Think") ? new Promise(() => {}) : "Both noted."));
  const { channel } = await telegramStandIn();
  const rouse = await startRouse({ agents: [model.agent], channels: [channel] });
  const page = await logIn(rouse, "view=chat");
  const newest = page.getByRole("article").first();
  const say = (text) => page.getByLabel("Message").pressSequentially(`${text}\n`);

  await say("/help");
  await shows(newest.locator(".reply")).toContain("/status");
  await say("/pause");
  await shows(page.locator("main")).toContain("Rouse is paused. Arrivals");
  const owner = { id: TELEGRAM_OWNER, type: "private" };
  for (const [index, text] of ["one", "two"].entries()) {
    const message = { message_id: index + 1, date: Math.floor(Date.now() / 1000), chat: owner, from: owner, text };
    await rouse.fetch(`/channel/${channel.id}`, telegramRequest({ update_id: index + 1, message }));
  }
  await rouse.advance(15_000);
  await shows(page.locator(".notice").first()).toMatch(/paused/i);
  await rouse.api("POST", "/api/resume");
  await shows(page.getByRole("article").filter({ hasText: /^two/ })).toMatch(/Both noted\.$/s);
  expect(await page.getByText("Both noted.").count()).toBe(1);
  await eventually(() => page.locator(".notice").count()).toBe(0);

  await say("Think hard");
  await button(page, "Stop").click();
  await shows(newest.locator(".reply")).toMatch(/stopped/i);
});
