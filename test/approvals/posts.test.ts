import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { slackStandIn } from "../stand-ins/slack.ts";
import { telegramPress, telegramStandIn } from "../stand-ins/telegram.ts";
import { deliver, receiver } from "../support/receiver.ts";
import { until } from "../support/rouse.ts";
import { spent } from "../support/usage.ts";
import { decide, requests, startAsking } from "./support.ts";

const CHATS = {
  async slack() {
    const slack = await slackStandIn();
    const values = (post) => (post.blocks ?? []).flatMap(({ elements = [] }) => elements.map(({ value }) => value));
    return {
      ...slack,
      entry: slack.bot,
      values,
      shown: (post) => (post.blocks ?? []).map(({ text }) => text?.text ?? "").join(""),
      stranger: "U0666",
    };
  },
  async telegram() {
    const telegram = await telegramStandIn();
    const values = (post) => post.reply_markup?.inline_keyboard.flat().map(({ callback_data }) => callback_data) ?? [];
    return {
      ...telegram,
      entry: telegram.channel,
      press: telegramPress,
      values,
      shown: (post) => post.shown,
      stranger: 666,
    };
  },
};

test.each(Object.keys(CHATS))("on %s only an owner's first press counts, and the post then shows it", async (name) => {
  const chat = await CHATS[name]();
  const { rouse, service } = await startAsking({ channels: [chat.entry] });
  const press = async (...how) => (await rouse.fetch(`/channel/${chat.entry.id}`, chat.press(...how))).json();
  const wasTold = (words) => until(() => chat.told.some(({ text }) => text.includes(words)));
  await deliver(rouse, "<!channel> *order*");
  const post = await until(() => chat.posts[0]);
  const [approve, deny] = chat.values(post);
  expect(chat.shown(post)).toMatch(/\nbody: <!channel> \*order\*\n\nNothing is done unless you approve.*message\.$/);
  // The first request of all also reports that the secret is right.
  await press(approve, chat.stranger);
  await rouse.advance(0);

  expect(await spent(rouse, () => press(approve, chat.stranger))).toMatchObject({ requests: 0 });
  await wasTold("not in owners");
  await press("approve:000000000000");
  await wasTold("no longer has this request");
  expect(service.writes).toEqual([]);

  const answers = await Promise.all([press(approve), press(approve)]);
  expect(answers.map(({ status }) => status).sort()).toEqual(["accepted", "filtered"]);
  expect(await press(deny)).toMatchObject({ status: "filtered" });
  await wasTold("closed. Approved.");
  await rouse.ended("webhook:in");
  await until(() => chat.values(post).length === 0);
  expect([chat.shown(post), service.writes.length]).toEqual([expect.stringMatching(/order\*\n\nApproved\.$/), 1]);

  await deliver(rouse, "&".repeat(12_500), { id: "long" });
  const long = await until(() => chat.posts[2]);
  const [request] = await requests(rouse);
  expect(chat.values(long)).toEqual([`deny:${request.id}`]);
  expect(chat.shown(long)).toContain("This is only the start. Read and approve it in the dashboard.");
  expect(await press(`approve:${request.id}`)).toMatchObject({ reason: expect.stringContaining("Read all of it") });
  await rouse.advance(0);
  await decide(rouse, request, false, "no");
  await until(() => chat.shown(long).includes("Denied"));

  // Escaped, it is longer than Slack lets an edit's text be.
  await deliver(rouse, "&".repeat(8500), { id: "escaped" });
  const escaped = await until(() => chat.posts.find((each) => chat.values(each).length === 2));
  await rouse.advance(0);
  const parts = chat.posts.filter((each) => chat.shown(each).startsWith("Part "));
  expect(parts.map((each) => chat.values(each).length)).toEqual([0, 0, 0, 2]);
  expect(parts.map(chat.shown).join("").split("body:")[1].match(/&/g)).toHaveLength(8500);
  await press(chat.values(escaped)[0]);
  await until(() => chat.shown(escaped).includes("Approved"));
  await until(() => service.writes[1] === "&".repeat(8500));
});

test("a link shows its request, decides it once, and is stored nowhere", async () => {
  let isEchoing = true;
  const out = await receiver("out", ({ text }) => isEchoing && new Response(text.slice(-200), { status: 500 }));
  const plain = await receiver("plain");
  const channels = [{ ...out.channel, approvals: true }, plain.channel];
  const { rouse, service } = await startAsking(
    { url: "https://rouse.example", channels },
    { replyTo: ["out", "plain"] },
  );
  await deliver(rouse, "<b>order</b>");
  await until(() => out.posts.length > 0);
  isEchoing = false;
  const linkIn = (text) => /https:\/\/rouse.example(\/approve\/\w+)/.exec(text)?.[1];
  const path = linkIn(await until(() => out.texts[0]));
  const submit = (to, decision, reason = "") =>
    rouse.fetch(to, { method: "POST", body: new URLSearchParams({ decision, reason }) });
  await rouse.advance(0);
  expect(plain.texts.map(linkIn)).toEqual([undefined]);
  const stored = JSON.stringify([await rouse.messages("rouse:approvals"), await rouse.api("GET", "/api/events")]);
  expect(stored).toContain("/approve/…");
  expect(stored).not.toContain(path.slice(-32));

  const forged = path.replace(/.$/, (last) => (last === "0" ? "1" : "0"));
  const forging = async () => expect((await submit(forged, "approve")).status).toBe(404);
  expect(await spent(rouse, forging)).toMatchObject({ requests: 0 });
  expect(await (await rouse.fetch(`${path}?decision=approve`)).text()).toContain("&lt;b&gt;order");
  expect((await submit(path, "")).status).toBe(400);
  await requests(rouse);

  const said = async (answer) => `${(await answer).status} ${(await (await answer).text()).split("<h1>")[1]}`;
  expect(await said(submit(path, "approve", "but shorter"))).toMatch(/^400.*Nothing was done.*>but shorter</s);
  expect(await said(submit(path, "approve"))).toMatch(/^200 Approved\.<\/h1><h2>.*order/s);
  expect(await said(submit(path, "approve"))).toMatch(/^409 Approved\.<\/h1><h2>/);
  expect(await said(submit(path, "deny"))).toMatch(/^409 Approved\..*your press changed nothing/);
  await rouse.ended("webhook:in");
  expect(service.writes).toHaveLength(1);

  await deliver(rouse, "late");
  const late = linkIn(await until(() => out.texts[2]));
  await rouse.advance(4 * 86_400_000);
  expect(await said(submit(late, "approve"))).toMatch(/^410 Expired: no one answered/);
  expect(await said(rouse.fetch(path))).toBe("410 Approved.</h1></html>");

  await deliver(rouse, "long", { id: "long" });
  const third = linkIn(await until(() => out.texts.find((text) => text.includes("body: long"))));
  expect(await said(submit(third, "deny", "shorter"))).toMatch(/^200 Denied.*goes to the agent/);
  await until(() => out.texts.some((text) => /make the call again.*shorter/.test(text)));
  expect(service.writes).toHaveLength(1);
});

test("a turn with no channel asks in alertTo, and a request that is decided first is never posted", async () => {
  let isDown = false;
  const [first, alerts] = [
    await receiver("first"),
    await receiver("alerts", () => isDown && new Response("", { status: 503 })),
  ];
  const { rouse } = await startAsking({ channels: [first.channel, alerts.channel], alertTo: "alerts" });
  await rouse.send("order");
  await until(() => alerts.texts.length === 1);
  isDown = true;
  await rouse.send("another");
  await until(() => alerts.posts.length > 1);
  await decide(rouse, (await requests(rouse, 2))[1], false);
  await rouse.advance(0);
  isDown = false;
  await rouse.advance(600_000);
  expect([first.texts.length, alerts.texts.length]).toEqual([0, 1]);
});

test("an agent of the owner's that is named relay does not word the request", async () => {
  const [out, other] = [await receiver(), await scriptedModel(["All is well"])];
  const { rouse, config } = await startAsking({ channels: [out.channel] });
  await rouse.restart({ config: { ...config, agents: [...config.agents, { ...other.agent, id: "relay" }] } });
  await deliver(rouse, "order");
  expect(await until(() => out.texts[0])).toContain("asks to run shop_request");
});

test("a post that its channel refused is no problem once its request is decided", async () => {
  const out = await receiver("out", ({ text }) => text.includes("asks to run") && new Response("", { status: 400 }));
  const { rouse } = await startAsking({ channels: [out.channel] });
  await deliver(rouse, "order");
  expect(await rouse.ended("rouse:approvals")).toMatchObject([{ status: "dead" }]);
  await decide(rouse, (await requests(rouse))[0]);
  await rouse.advance(0);
  expect(await rouse.messages("rouse:approvals")).toMatchObject([{ status: "skipped" }]);
});
