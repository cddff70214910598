import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { agree, button, deliver, eventually, HOOK, link, shows, useChromium } from "../support/browser.ts";
import { startRouse } from "../support/rouse.ts";
import { listen } from "../support/server.ts";
import { spent } from "../support/usage.ts";

const { logIn } = await useChromium();
const KEYLESS = [{ id: "model", type: "anthropic", model: "any", apiKey: "${UNSET_KEY}" }];
const times = (count, work) => Promise.all(Array.from({ length: count }, (_, index) => work(index + 1)));

test("dead messages are a problem until retried or dismissed, and the totals count each message once", async () => {
  let refusing = true;
  const channel = await listen(() => new Response("", { status: refusing ? 400 : 200 }));
  const model = await scriptedModel(["Noted."]);
  const channels = [{ id: "team", type: "webhook", url: channel.url }];
  const rouse = await startRouse({ webhooks: [HOOK], agents: [model.agent], alertTo: [], channels });
  await times(3, (title) => deliver(rouse, { title }));
  await rouse.ended("webhook:ci", 3);
  const page = await logIn(rouse);
  await shows(page.locator(".totals")).toMatch(/Messages today\s+3\s.*Dead today\s+3\s+Tokens today\s+45/s);

  await link(page, "3 dead messages").click();
  await link(page, /Build: 1/).click();
  await button(page, "Dismiss").click();
  await shows(page.locator(".outcome .badge")).toBe("skipped");
  await button(page, "Close").click();
  refusing = false;
  const [question] = await Promise.all([agree(page), button(page, "Retry all").click()]);
  expect(question).toBe("Retry 2 dead messages in all sessions?");
  await shows(page.locator("main")).toMatch(/Retried 2 messages\..*No message matches/s);

  await link(page, "Overview").click();
  await shows(page.locator("main")).toMatch(
    /Everything is working\s+Messages today\s+3\s+Unfinished\s+0\s+Dead today\s+0\s+Tokens today\s+45/,
  );
});

test("a backlog is counted, paged and skipped, and a double click on Retry does not skip again", async () => {
  const rouse = await startRouse({ agents: KEYLESS });
  for (let number = 1; number <= 27; number++) await rouse.send(`Note ${number}.`);
  const page = await logIn(rouse);
  await shows(page.getByRole("region", { name: "Problems" })).toContain("UNSET_KEY");
  await shows(page.locator(".totals")).toMatch(/Messages today\s+27\s+Unfinished\s+27/);

  await link(page, "Messages").click();
  await shows(page.locator("main")).toContain("12 of 27 unfinished messages");
  await link(page, "See all queued").click();
  await link(page, "Older").click();
  await eventually(() => link(page, /Note/).count()).toBe(2);
  await link(page, /Note 2\./).click();
  await button(page, "Skip").click();
  await button(page, "Retry").click();
  await button(page, "Skip").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await button(page, "Close").click();

  await Promise.all([agree(page), button(page, "Skip all").click()]);
  await shows(page.locator("main")).toContain("Skipped 27 messages.");
  await link(page, "Overview").click();
  await shows(page.getByRole("region", { name: "Problems" })).toContain("UNSET_KEY");
});

test("a backlog behind a broken channel is counted in full, and its list opens past a long queue", async () => {
  const channel = await listen(() => new Response("", { status: 503 }));
  const channels = [{ id: "team", type: "webhook", url: channel.url }];
  const agents = [...KEYLESS, { id: "relay", type: "relay" }];
  const rouse = await startRouse({ webhooks: [{ ...HOOK, agent: "relay" }], agents, channels, alertTo: [] });
  await times(22, (number) => rouse.send("Waits for the model.", `a${number}`));
  await times(15, (title) => deliver(rouse, { title }));
  await rouse.advance(5000);
  const page = await logIn(rouse, "view=messages");

  await shows(page.locator("main")).toContain("12 of 37 unfinished messages");
  await link(page, "See all replying").click();
  await eventually(() => link(page, /^replying Build/).count()).toBe(15);
  const [question] = await Promise.all([agree(page), button(page, "Skip all").click()]);
  expect(question).toBe("Skip 15 replying messages in all sessions?");
});

test("a digest's receipt shows all that the agent was told, and Back does not open a closed receipt", async () => {
  const rouse = await startRouse({ webhooks: [{ ...HOOK, digest: "2m" }] });
  for (const title of ["first", "second", "third"]) await deliver(rouse, { title });
  await rouse.advance(150_000);
  await rouse.ended("webhook:ci", 3);
  const page = await logIn(rouse);
  const receipt = page.getByRole("dialog");

  await link(page, "Messages").click();
  await link(page, /done Build: first/).click();
  await shows(receipt).toMatch(/Digest of 3 messages.*first.*second.*third.*The other messages/s);
  await receipt.getByText("The other messages").click();
  await link(receipt, /^webhook:ci:/)
    .last()
    .click();
  await shows(receipt).toMatch(/Part of.*Text\s+Build: third/s);

  await button(receipt, "Close").click();
  await page.waitForURL(/#view=messages$/);
  await page.goBack();
  await shows(page.locator("[aria-current]")).toBe("Overview");
  expect(await receipt.count()).toBe(0);
});

test("with 55 sessions, a search is made once, the picker has the latest, and a refresh takes 5 calls at most", async () => {
  const rouse = await startRouse({ webhooks: [HOOK], agents: KEYLESS, alertTo: [] });
  await times(54, (number) => rouse.send(`Note ${number}.`, `a${number}`));
  const { id } = await rouse.send("Pull request (#4242) is ÜBERFÄLLIG", "zebra");
  await rouse.advance(5000);
  const page = await logIn(rouse, "view=messages");
  const asked: string[] = [];
  page.on("request", (request) => asked.push(request.url().slice(rouse.url.length)));

  await page.getByLabel("Search").fill("überfällig (#4242)");
  await page.keyboard.press("Enter");
  await shows(page.locator(".rows")).toMatch(/^queued\s+Pull request[^\n]+\s+you, in zebra[^\n]*\s+just now$/);
  const refreshed = page.waitForResponse(/api\/status/);
  await rouse.api("POST", "/api/events", { name: "anything" });
  await refreshed;
  expect(asked.filter((path) => path.includes("api/sessions"))).toEqual([]);
  await page.getByLabel("Session").focus();
  await eventually(() => page.locator("datalist [value=zebra]").count()).toBe(1);
  expect(asked.filter((path) => path.includes("q="))).toHaveLength(1);

  // A socket of the test's own says when to refresh, so that nothing else is counted.
  let socket = null;
  let underWay = 0;
  await page.routeWebSocket(/tail/, (opened) => {
    socket = opened;
  });
  page.on("request", () => underWay++);
  page.on("requestfinished", () => underWay--);
  const settled = async () => {
    await page.waitForTimeout(300);
    await eventually(() => underWay).toBe(0);
  };
  await page.reload();
  await settled();
  underWay = 0;
  const receipt = `in=zebra&message=${id}`;
  const views = [
    "triggers",
    "triggers&trigger=webhook:ci",
    "messages",
    "messages&status=queued",
    "messages&status=replying",
    "events",
    "chat",
  ];
  for (const place of ["", receipt, ...views.map((view) => `view=${view}`)]) {
    await page.goto(`${rouse.url}/#${place}`);
    await settled();
    const { requests } = await spent(rouse, async () => {
      await Promise.all([page.waitForResponse(/api\/status/), socket.send('{"type":"changed"}')]);
      await settled();
    });
    expect(requests, place).toBeGreaterThan(2);
    expect(requests, place).toBeLessThanOrEqual(5);
  }
});
