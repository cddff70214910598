import { randomUUID } from "node:crypto";
import { sign } from "@octokit/webhooks-methods";
import { afterAll, expect, test } from "vitest";
import { launchChromium, openPage } from "../support/browser.ts";
import { startRouse } from "../support/rouse.ts";
import { listen } from "../support/server.ts";

const SECRET = "the-hook-secret-of-this-test";
const webhooks = [{ id: "ci", secret: SECRET, messageTemplate: "Build: {payload.title}" }];

const browser = await launchChromium();
afterAll(() => browser.close());

async function logIn(rouse, options = {}) {
  const page = await openPage(browser, `${rouse.url}/#token=${rouse.token}`, options);
  await page.getByText("Live", { exact: true }).waitFor();
  return page;
}

async function deliver(rouse, payload) {
  const body = JSON.stringify(payload);
  const headers = {
    "content-type": "application/json",
    "x-github-event": "check_run",
    "x-github-delivery": randomUUID(),
    "x-hub-signature-256": await sign(SECRET, body),
  };
  expect((await rouse.fetch("/webhook/ci", { method: "POST", headers, body })).status).toBe(200);
}

const link = (scope, name) => scope.getByRole("link", { name, exact: typeof name === "string" });
const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const eventually = (read) => expect.poll(read, { timeout: 30_000 });
const shows = (locator) => eventually(() => locator.innerText());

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

test("an empty install refuses a wrong token, says what to do first, and forgets the token on logging out", async () => {
  const rouse = await startRouse({});
  const page = await openPage(browser, `${rouse.url}/#token=stale`);
  await shows(page.getByRole("alert")).toMatch(/token/i);

  const addresses: string[] = [];
  page.on("request", (request) => addresses.push(request.url()));
  page.on("websocket", (socket) => addresses.push(socket.url()));
  await page.getByLabel("Token").fill(` ${rouse.token} `);
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "First steps" }).waitFor();
  await page.reload();
  await page.getByText("Live", { exact: true }).waitFor();
  expect(page.url()).not.toContain("token");
  expect(addresses.join()).not.toContain(rouse.token);

  await button(page, "Log out").click();
  await page.getByLabel("Token").waitFor();
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("a job is previewed, added, run, disabled, enabled and removed", async () => {
  const rouse = await startRouse({});
  const page = await logIn(rouse);
  const jobs = async () => (await rouse.api("GET", "/api/cron")).jobs;

  await link(page, "Triggers").click();
  await button(page, "Add job").click();
  await page.getByLabel("Id", { exact: true }).fill("new-year");
  await page.getByLabel("Schedule").fill("61 9 1 1 *");
  await shows(page.getByRole("alert")).toContain("61");
  await page.getByLabel("Schedule").fill("30 9 1 1 *");
  await page.getByLabel("Time zone").fill("Asia/Tokyo");
  await page.getByText("(Asia/Tokyo)").waitFor();
  await shows(page.getByRole("list", { name: "Next runs" })).toMatch(/1 Jan.*9:30/);
  await page.getByLabel("Message").fill("Plan the year.");
  await button(page, "Save job").click();
  await eventually(jobs).toMatchObject([{ id: "new-year", schedule: "30 9 1 1 *", timezone: "Asia/Tokyo" }]);

  await button(page, "Run now").click();
  await shows(page.getByRole("dialog", { name: "Receipt" })).toMatch(/Reply\s+Plan the year\./);
  await page.keyboard.press("Escape");
  await link(page, /Last: done/).waitFor();

  await button(page, "Disable").click();
  await eventually(jobs).toMatchObject([{ enabled: false }]);
  await button(page, "Enable").click();
  await eventually(jobs).toMatchObject([{ enabled: true }]);
  page.once("dialog", (question) => question.accept());
  await button(page, "Remove").click();
  await eventually(jobs).toEqual([]);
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

test("markup shows as text, and long words widen no view on a phone", async () => {
  const rouse = await startRouse({ webhooks });
  const page = await logIn(rouse, { viewport: { width: 360, height: 740 } });
  const title = `<img src=x onerror="document.title=1"><script>document.title=1</script>${"w".repeat(200)}`;
  await deliver(rouse, { title });
  await rouse.send(title);

  for (const view of ["Overview", "Triggers", "Events", "Chat", "Messages"]) {
    await link(page, view).click();
    await page.locator(`[aria-current]:text("${view}")`).waitFor();
    await shows(page.locator("main")).not.toContain("Loading");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  }
  await link(page, /Build: /).click();
  await shows(page.getByRole("dialog")).toContain(title);
  expect(await page.locator("img").count()).toBe(0);
  expect(await page.title()).toBe("Rouse");
});

test("waiting messages are paged, filtered and skipped", async () => {
  const agents = [{ id: "model", type: "anthropic", model: "any", apiKey: "${UNSET_KEY}" }];
  const rouse = await startRouse({ agents });
  for (let number = 1; number <= 27; number++) await rouse.send(`Note ${number}.`);
  const page = await logIn(rouse);
  await shows(page.getByRole("region", { name: "Problems" })).toContain("UNSET_KEY");

  await link(page, "Messages").click();
  await link(page, "See all queued").click();
  await link(page, "Older").click();
  await eventually(() => link(page, /Note/).count()).toBe(2);
  await link(page, /Note 2\./).click();
  await button(page, "Skip").click();
  await button(page, "Retry").waitFor();
  await page.keyboard.press("Escape");

  await page.getByLabel("Status").selectOption("skipped");
  await eventually(() => link(page, /Note/).count()).toBe(1);
  await page.getByLabel("Status").selectOption("queued");
  page.once("dialog", (question) => question.accept());
  await button(page, "Skip all").click();
  await page.getByText("No message matches.").waitFor();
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
