import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { agree, button, deliver, eventually, HOOK, link, shows, useChromium } from "../support/browser.ts";
import { startRouse, until } from "../support/rouse.ts";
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
  await shows(page.locator("main")).toMatch(/has 2\d of 27 unfinished messages/);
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

  await shows(page.locator("main")).toMatch(/has 2\d of 37 unfinished messages/);
  await link(page, "See all replying").click();
  await eventually(() => link(page, /^replying Build/).count()).toBe(15);
  const [question] = await Promise.all([agree(page), button(page, "Skip all").click()]);
  expect(question).toBe("Skip 15 replying messages in all sessions?");
});

test("a long queue that grew while no one looked is counted in full", async () => {
  const rouse = await startRouse({ webhooks: [{ ...HOOK, digest: "1h" }] });
  for (let title = 1; title <= 30; title++) {
    await deliver(rouse, { title });
    await rouse.advance(1000);
  }
  const page = await logIn(rouse);
  await shows(page.locator(".totals")).toMatch(/Unfinished\s+30/);
});

test("an agent that keeps timing out is a problem, and so is whatever cannot run", async () => {
  const model = await scriptedModel(() => new Promise(() => {}));
  const rouse = await startRouse({
    agents: [{ ...model.agent, timeout: "300ms" }],
    cron: [{ id: "past", at: "2020-01-01", message: "Too late." }],
    skills: [{ id: "dice", type: "custom" }],
    webhooks: [{ ...HOOK, provider: "custom" }],
  });
  await rouse.send("Anyone there?");
  const page = await logIn(rouse);
  await shows(page.getByRole("region", { name: "Problems" })).toMatch(
    /4 problems.*agent:assistant.*no answer.*cron:past.*webhook:ci.*skill:dice/s,
  );
});

test("the problem of a channel since renamed is cleared by dismissing its message, and alerts are not counted", async () => {
  const [refusing, alerts] = [
    await listen(() => new Response("", { status: 400 })),
    await listen(() => new Response()),
  ];
  const configWith = (id) => ({
    webhooks: [HOOK],
    alertTo: "alerts",
    channels: [
      { id, type: "webhook", url: refusing.url },
      { id: "alerts", type: "webhook", url: alerts.url },
    ],
  });
  const rouse = await startRouse(configWith("old"));
  await deliver(rouse, { title: "lost" });
  await rouse.ended("rouse:alerts");
  await rouse.restart({ config: configWith("new") });
  const page = await logIn(rouse);
  await link(page, "1 dead message").click();
  await Promise.all([agree(page), button(page, "Dismiss all").click()]);
  await link(page, "Overview").click();
  await shows(page.locator("main")).toMatch(/Everything is working\s+Messages today\s+1\s/);
});

test("a retried turn's receipt and the totals have the tokens of both tries", async () => {
  const model = await scriptedModel(["", "Here it is."]);
  const rouse = await startRouse({ agents: [model.agent], alertTo: [] });
  const { id } = await rouse.send("Answer me.");
  await until(async () => (await rouse.messages())[0].error);
  await rouse.api("POST", "/api/messages/skip", { status: "queued" });
  const page = await logIn(rouse, `in=main&message=${id}`);
  await button(page, "Retry").click();
  await shows(page.getByRole("dialog")).toMatch(/30 tokens.*Here it is/s);
  await button(page, "Close").click();
  await shows(page.locator(".totals")).toMatch(/Messages today\s+1\s.*Tokens today\s+30/s);
});

test("the dead list opens on its match behind 30 retried messages", async () => {
  let refusing = true;
  const channel = await listen(() => new Response("", { status: refusing ? 400 : 200 }));
  const channels = [{ id: "team", type: "webhook", url: channel.url }];
  const rouse = await startRouse({ webhooks: [{ ...HOOK, sessionId: "s:{payload.s}" }], alertTo: [], channels });
  await deliver(rouse, { title: "stays", s: "one" });
  await rouse.ended("s:one");
  await times(30, (title) => deliver(rouse, { title, s: "many" }));
  await rouse.ended("s:many", 30);
  refusing = false;
  await rouse.api("POST", "/api/messages/retry", { status: "dead", session: "s:many" });
  const page = await logIn(rouse, "view=messages&status=dead");
  await eventually(() => link(page, /^dead/).allInnerTexts()).toEqual([expect.stringContaining("Build: stays")]);
  await button(page, "Retry all").waitFor();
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

test("with 200 sessions, a search is made once, the picker has the latest, and a refresh takes few calls", async () => {
  const rouse = await startRouse({ webhooks: [HOOK], agents: KEYLESS, alertTo: [] });
  for (let number = 1; number < 200; number++) await rouse.send(`Note ${number}.`, `a${number}`);
  const { id } = await rouse.send("Pull request (#4242) is ÜBERFÄLLIG", "zebra");
  // Past the moment at which each session says why its message waits.
  await rouse.advance(15_000);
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
  expect(asked.filter((path) => path.includes("q=") && !path.includes("cursor="))).toHaveLength(1);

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
    "cost",
    "chat",
  ];
  for (const place of ["", receipt, ...views.map((view) => `view=${view}`)]) {
    await page.goto(`${rouse.url}/#${place}`);
    await settled();
    await shows(page.locator("body")).not.toContain("Loading");
    const { requests } = await spent(rouse, async () => {
      await Promise.all([page.waitForResponse(/api\/status/), socket.send('{"type":"changed"}')]);
      await settled();
    });
    expect(requests, place).toBeGreaterThanOrEqual(2);
    // That view also lists the mutes and the follow-ups.
    expect(requests, place).toBeLessThanOrEqual(place === "view=triggers" ? 8 : 6);
  }
});

test("Skip all takes what its question counted, in the session that the field shows", async () => {
  const rouse = await startRouse({ agents: KEYLESS, webhooks: [{ ...HOOK, sessionId: "trip" }] });
  await rouse.send("Stays.");
  await deliver(rouse, { title: "counted" });
  const page = await logIn(rouse, "view=messages&status=queued");
  await link(page, /counted.*webhook:ci, in trip/).waitFor();
  await page.getByLabel("Search").fill("Stays");
  await eventually(() => button(page, "Skip all").count()).toBe(0);
  await page.getByLabel("Search").fill("");

  await page.getByLabel("Session").pressSequentially("trip");
  const asked = page.waitForEvent("dialog");
  await button(page, "Skip all").dispatchEvent("click");
  const question = await asked;
  expect(question.message()).toBe("Skip 1 queued message in trip?");
  await deliver(rouse, { title: "late" });
  await question.accept();
  await shows(page.locator("main")).toContain("Skipped 1 message.");
  const states = async (session) => (await rouse.messages(session)).map(({ status }) => status);
  expect([await states("main"), await states("trip")]).toEqual([["queued"], ["skipped", "queued"]]);
});
