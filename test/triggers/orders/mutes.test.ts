import { expect, onTestFinished, test, vi } from "vitest";
import { CACHE_TIME, Leases, ordersInForce } from "../../../src/triggers/orders/cache.ts";
import { scriptedModel } from "../../stand-ins/model.ts";
import { deliver, hook, pathOf, receiver } from "../../support/receiver.ts";
import { startRouse, until } from "../../support/rouse.ts";
import { recorded } from "../arrivals/support.ts";
import { HOUR, refusal } from "./support.ts";

const STAGING = { id: "staging", trigger: "webhook:in", when: 'payload.env == "staging"' };

test("a muted message is stored and skipped, until the mute ends", async () => {
  const [model, out] = await Promise.all([scriptedModel(({ text }) => text.replace(/⟦.*?⟧/g, "")), receiver()]);
  const rouse = await startRouse({
    agents: [{ ...model.agent, price: { input: 1000, output: 1000 } }],
    channels: [out.channel],
    webhooks: [hook(), hook("topics", { sessionId: "t:{payload.text}" }), hook("folded", { digest: "1m" })],
  });
  await deliver(rouse, "earlier", { env: "staging" });
  await rouse.ended("webhook:in");
  await recorded(rouse, 1);
  await rouse.advance(0);
  const { stdout } = await rouse.cli([
    "mute",
    "add",
    "webhook:in",
    "--id=staging",
    "--when",
    STAGING.when,
    "--until=2h",
  ]);
  expect(stdout).toMatch(/hidden 1 of 1 message and saved about \$0\.01\d*:\n.*earlier\nAdded staging/);
  for (const id of ["topics", "folded"])
    await rouse.api("POST", "/api/mutes", { ...STAGING, id, trigger: `webhook:${id}` });

  await rouse.restart();
  await deliver(rouse, "muted", { env: "staging" });
  await deliver(rouse, "the rule throws");
  const [, muted] = await rouse.ended("webhook:in", 3);
  expect(muted).toMatchObject({ status: "skipped", error: "muted by staging", tokens: 0 });
  await deliver(rouse, "new", { to: "topics", env: "staging" });
  expect(await rouse.ended("t:new")).toMatchObject([{ status: "skipped" }]);
  for (const [at, env] of ["staging", "prod", "staging"].entries())
    await deliver(rouse, env, { to: "folded", env, id: at });
  await rouse.advance(HOUR);
  expect(out.texts).toEqual(["earlier", "the rule throws", "prod"]);

  await rouse.api("POST", `${pathOf(muted)}/retry`);
  await until(() => out.texts.includes("muted"));
  await rouse.advance(HOUR);
  await deliver(rouse, "later", { env: "staging" });
  await until(() => out.texts.includes("later"));
  expect((await rouse.cli(["mute", "list"])).stdout).toMatch(/^ID.*\ntopics.*\nfolded.*\n$/);
  await rouse.cli(["mute", "remove", "topics"]);
  await deliver(rouse, "unmuted", { to: "topics", env: "staging" });
  await until(() => out.texts.includes("unmuted"));
});

test("a webhook's 200 does not wait for the mutes, and a mute that cannot work is refused", async () => {
  const rouse = await startRouse({ webhooks: [hook()], cron: [{ id: "job", schedule: "0 0 1 1 *", message: "hi" }] });
  await rouse.api("POST", "/api/mutes", STAGING);
  await rouse.faults({ held: "ordersInForce" });
  expect(await deliver(rouse, "one", { env: "staging" })).toMatchObject({ code: 200 });
  await rouse.faults({});
  expect(await rouse.ended("webhook:in")).toMatchObject([{ status: "skipped" }]);
  await recorded(rouse, 1);

  for (const [change, cause] of [
    [{ when: 'payload.evn == "staging"' }, /^400.*fails on every recent arrival.*evn/],
    [{ when: 'mail.from == "x"' }, /^400.*when: .*this trigger has payload/],
    [{ when: "payload.env ==" }, /^400.*when: /],
    [{ when: 'payload.env.matches("(?=a)")' }, /^400.*not RE2/],
    [{ when: "" }, /^400.*when: must not be empty/],
    [{ trigger: "webhook:inn" }, /^400.*did you mean "webhook:in"/],
    [{ trigger: "owner" }, /^400.*unknown trigger/],
    [{ trigger: "cron:job" }, /^400.*disable the job/],
    [{ until: "Friday" }, /^400.*until: "Friday" is no time/],
    [{ until: "2020-01-01T09:00" }, /^400.*has passed/],
    [{ until: `${"9".repeat(30)}d` }, /^400.*within 366 days/],
    [{ untill: "2h" }, /^400.*did you mean "until"/],
    [{ id: "staging" }, /^409.*already a mute/],
  ])
    expect(await refusal(rouse, "POST", "/api/mutes", { ...STAGING, id: "other", ...change })).toMatch(cause);
  expect(await refusal(rouse, "DELETE", "/api/mutes/other")).toMatch(/^404/);
  expect((await rouse.fetch("/api/mutes")).status).toBe(401);
  expect((await rouse.api("GET", "/api/mutes")).mutes).toMatchObject([STAGING]);
});

// A local runtime has one isolate, so these use the cache itself.
test("a change is confirmed once other isolates' copies have expired, and at once if there are none", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const leases = new Leases();
  const keeper = { ordersInForce: async (isolate) => leases.grant(isolate) ?? { mutes: [], followups: [] } };
  await ordersInForce({ config: {}, object: () => keeper }, 1000);
  await leases.expire();

  leases.grant("another");
  const confirmed = vi.fn();
  void leases.expire().then(confirmed);
  await vi.advanceTimersByTimeAsync(CACHE_TIME - 1);
  leases.grant("another");
  expect(confirmed).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(confirmed).toHaveBeenCalled();
});

test("an expired copy of the mutes mutes nothing while they cannot be read", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const ask = vi
    .fn()
    .mockResolvedValueOnce({ mutes: [STAGING], followups: [] })
    .mockRejectedValue(new Error("down"));
  const app = { config: {}, log() {}, object: () => ({ ordersInForce: ask, note() {} }) };
  expect((await ordersInForce(app, 1000)).mutes).toEqual([STAGING]);
  await vi.advanceTimersByTimeAsync(CACHE_TIME);
  expect((await ordersInForce(app, 1000)).mutes).toEqual([]);
});
