import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { button, deliver, eventually, HOOK, link, openPage, PHONE, shows, useChromium } from "../support/browser.ts";
import { startRouse } from "../support/rouse.ts";
import { listen } from "../support/server.ts";

const webhooks = [HOOK];
const { browser, logIn } = await useChromium();

test("a webhook arrives live, its dead message is retried from the receipt, and the archive count rises", async () => {
  let refusing = true;
  const channel = await listen(() => new Response("", { status: refusing ? 400 : 200 }));
  const rouse = await startRouse({
    webhooks,
    alertTo: [],
    channels: [{ id: "team", type: "webhook", url: channel.url }],
  });
  const page = await logIn(rouse);

  await deliver(rouse, { title: "nightly", commit: "4f2a9c1" });
  await shows(page.getByRole("region", { name: "Problems" })).toContain("channel:team");
  await link(page, /dead.*Build: nightly/).click();
  const receipt = page.getByRole("dialog");
  await receipt.getByText("Payload", { exact: true }).click();
  await shows(receipt).toContain('"commit": "4f2a9c1"');
  await shows(receipt.getByRole("list", { name: "Attempts" })).toContain("400");

  refusing = false;
  await button(receipt, "Retry").click();
  await shows(receipt.getByRole("list", { name: "Deliveries" })).toMatch(/^sent\s+team/);
  await button(receipt, "Close").click();
  await link(page, /done.*Build: nightly/).waitFor();

  await shows(page.locator(".totals")).toMatch(/Mails archived\s+0$/);
  await rouse.api("POST", "/api/events", { name: "skill:gmail:archive_completed", data: { count: 17 } });
  await shows(page.locator(".totals")).toMatch(/Mails archived\s+17$/);
});

test("an empty install refuses a wrong token in plain words, keeps a good login, and forgets it on logging out", async () => {
  const rouse = await startRouse({});
  const page = await openPage(browser, `${rouse.url}/#token=stale`);
  await shows(page.getByRole("alert")).toMatch(/token/i);
  await page.getByLabel("Token").fill(`“${rouse.token}”`);
  await page.keyboard.press("Enter");
  await shows(page.getByRole("alert")).toContain("curly quote");

  const addresses: string[] = [];
  page.on("request", (request) => addresses.push(request.url()));
  page.on("websocket", (socket) => addresses.push(socket.url()));
  await page.getByLabel("Token").fill(` ${rouse.token} `);
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "First steps" }).waitFor();

  const refused = page.waitForResponse((response) => response.status() === 401);
  await page.goto(`${rouse.url}/#token=stale`);
  await refused;
  await page.reload();
  await page.getByText("Live", { exact: true }).waitFor();
  expect(page.url()).not.toContain("token");
  expect(addresses.join()).not.toContain(rouse.token);

  await link(page, "Chat").click();
  await page.getByLabel("Message").fill("A private draft");
  await button(page, "Log out").click();
  await page.getByLabel("Token").waitFor();
  expect(await page.evaluate(() => localStorage.length + sessionStorage.length)).toBe(0);
});

test("chat and receipts work by keyboard, in a session with any name", async () => {
  const rouse = await startRouse({});
  const page = await logIn(rouse);
  const session = "trip/東京 #1";

  await link(page, "Chat").press("Enter");
  await page.getByLabel("Session").fill(session);
  await page.keyboard.press("Enter");
  await page.getByPlaceholder(`Write to ${session}`).pressSequentially("Hello\n");
  await shows(page.locator(".reply")).toBe("Hello");
  expect(await rouse.messages(session)).toMatchObject([{ text: "Hello" }]);

  for (const key of ["Shift+Tab", "Enter"]) await page.keyboard.press(key);
  await shows(page.getByRole("dialog")).toContain(session);
  await page.keyboard.press("Escape");
  await shows(page.locator(":focus")).toContain("just now");
});

test("on a phone, markup shows as text, long words widen no view, and every target takes a finger", async () => {
  const rouse = await startRouse({ webhooks, cron: [{ id: "daily", schedule: "0 8 * * *", message: "Plan." }] });
  const page = await logIn(rouse, "", PHONE);
  const title = `<img src=x onerror="document.title=1"><script>document.title=1</script>${"w".repeat(200)}`;
  await deliver(rouse, { title });
  await rouse.send(title);
  await link(page, /done.*Build: /).waitFor();
  const smallTargets = () =>
    page.$$eval("a, button, input, select, summary", (targets) =>
      targets
        .filter((target) => target.checkVisibility() && Math.min(target.offsetWidth, target.offsetHeight) < 44)
        .map((target) => target.outerHTML),
    );

  for (const view of ["Overview", "Triggers", "Events", "Cost", "Chat", "Messages"]) {
    await link(page, view).click();
    await page.locator(`[aria-current]:text("${view}")`).waitFor();
    await shows(page.locator("main")).not.toContain("Loading");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
    expect(await smallTargets()).toEqual([]);
  }
  await link(page, /Build: /).click();
  await shows(page.getByRole("dialog")).toContain(title);
  expect(await smallTargets()).toEqual([]);
  await page.goto(`${rouse.url}/#view=triggers&trigger=webhook:ci`);
  await link(page, /^accepted/).click();
  await shows(page.getByRole("dialog")).toContain("<script>");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  expect(await smallTargets()).toEqual([]);
  expect(await page.locator("img").count()).toBe(0);
  expect(await page.title()).toBe("Rouse");

  await button(page, "Close").click();
  await page.evaluate(() => document.documentElement.style.setProperty("font-size", "200%"));
  const isWhole = (tabs) =>
    tabs.every((tab) => tab.scrollWidth <= tab.clientWidth && tab.getBoundingClientRect().right <= 360);
  expect(await page.$$eval(".top nav a", isWhole)).toBe(true);
});

test("events show failures as such, any data as JSON, and a filter that matches nothing", async () => {
  const rouse = await startRouse({});
  await rouse.api("POST", "/api/events", { name: "backup:failed", data: { subject: { disk: 2 } } });
  await rouse.api("POST", "/api/events", { name: "backup:finished", data: { subject: "photos" } });
  const page = await logIn(rouse, "view=events");
  await shows(page.locator("summary:has(.badge.bad)")).toMatch(/backup:failed.*\{"subject":\{"disk":2\}\}/s);
  await page.goto(`${rouse.url}/#view=events&name=other`);
  await shows(page.locator("main")).toContain("No event of this name");
});

test("an idle page makes no request, and a lost socket misses nothing", async () => {
  const rouse = await startRouse({});
  const page = await openPage(browser, rouse.url);
  const sockets = [];
  let online = true;
  await page.clock.install();
  await page.routeWebSocket(/tail/, (socket) => {
    if (!online) return socket.close();
    sockets.push(socket);
    socket.connectToServer();
  });
  await page.reload();
  await page.getByLabel("Token").fill(rouse.token);
  await page.keyboard.press("Enter");
  await page.getByText("Live", { exact: true }).waitFor();
  await page.getByText("No messages yet.").waitFor();

  const requests: string[] = [];
  await page.clock.runFor("05");
  page.on("request", (request) => requests.push(request.url()));
  await page.clock.runFor("45");
  expect(requests).toEqual([]);

  online = false;
  await sockets[0].close();
  await page.getByText("Connecting…").waitFor();
  await rouse.send("While you were away");
  await rouse.ended("main", 1);
  online = true;
  await link(page, /done.*While you were away/).waitFor();
});

test("errors go once Rouse is back, and a changed token asks for the new one", async () => {
  const rouse = await startRouse({ cron: [{ id: "daily", schedule: "0 8 * * *", message: "Plan." }] });
  const page = await logIn(rouse, "view=triggers");
  await page.route(/api/, (route) => route.abort());
  await button(page, "Run now").click();
  await eventually(() => page.getByRole("alert").count()).toBe(3);
  await page.unrouteAll();
  await rouse.restart();
  await eventually(() => page.getByRole("alert").count()).toBe(0);

  // The page first finds Rouse down, and then back with another token.
  await page.route(/api/, (route) => route.abort());
  await rouse.restart();
  await shows(page.getByRole("alert").first()).toContain("cannot be reached");
  await page.route(/api/, (route) => route.continue({ headers: { authorization: "Bearer the-old-token" } }));
  await page.getByLabel("Token").waitFor();
  await shows(page.getByRole("alert")).toContain("ROUSE_TOKEN");
});

test("cost is shown by trigger, agent and day, and says what is unpriced", async () => {
  const model = await scriptedModel(["Noted."]);
  const agents = [
    { ...model.agent, id: "local" },
    { ...model.agent, id: "dear", price: { input: 10_000, output: 10_000 } },
  ];
  const rouse = await startRouse({ agents, webhooks: [{ ...HOOK, agent: "dear" }] });
  await deliver(rouse, { title: "nightly" });
  await rouse.send("Hello");
  const page = await logIn(rouse);
  await shows(page.locator(".totals")).toMatch(/Spent today\s+\$0\.15\s+\+1 unpriced/);

  await link(page, "+1 unpriced").click();
  const region = (name) => page.getByRole("region", { name, exact: true });
  await shows(region("Cost")).toMatch(/\$0\.15.*2 turns.*leaves out 1 unpriced turn by local/s);
  await shows(region("By trigger")).toMatch(/webhook:ci\s+\$0\.15.*Your messages\s+unknown.*1 unpriced/s);
  await shows(region("By agent")).toMatch(/dear\s+\$0\.15.*local\s+unknown/s);
  await shows(region("By day")).toMatch(/\d{4}-\d\d-\d\d\s+\$0\.15/);
});
