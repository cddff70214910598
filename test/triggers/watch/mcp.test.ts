import { expect, test } from "vitest";
import { notesServer } from "../../stand-ins/mcp.ts";
import { until } from "../../support/rouse.ts";
import { following, only } from "./following.ts";
import { MINUTE, problemsOf } from "./support.ts";

test("deliveries that the server gave up are fetched at the next renewal", async () => {
  const { server, rouse, out, advance, texts } = await following({ hooked: only("webhook") });
  await server.emit("hooked", "a");
  await rouse.faults({ storage: "Mailbox" });
  await server.emit("hooked", "b", "c");
  await rouse.faults({});
  expect(await texts("hooked")).toEqual(["a"]);
  await advance(4 * MINUTE);
  await server.emit("hooked", "d");
  expect([await texts("hooked"), out.texts]).toEqual([["a", "b", "c", "d"], []]);
});

test("the owner hears of a server that cannot be followed, and of events that it skipped", async () => {
  const old = await notesServer("token-of-incidents");
  const { server, rouse, out, advance } = await following(
    { pushed: only("push"), hooked: only("webhook"), busy: {} },
    {
      top: {},
      options: { emitBuffer: { maxEvents: 120 } },
      more: (entry) => [entry("typo"), { ...entry("locked"), headers: {} }, { ...entry("old"), url: old.url }],
    },
  );
  const problems = (await problemsOf(rouse)).map(({ subject, cause, fix }) => [subject, `${cause}; ${fix}`]);
  expect(Object.fromEntries(problems)).toEqual({
    "watch:pushed": expect.stringContaining("only by push, which Rouse does not use"),
    "watch:hooked": expect.stringContaining("set the top-level `url`"),
    "watch:typo": expect.stringContaining('no event "typo"; it has pushed, hooked, busy'),
    "watch:locked": expect.stringContaining("OAuth"),
    "watch:old": expect.stringContaining("does not offer MCP Events"),
  });
  expect(await rouse.api("POST", "/api/watches/busy/check", { dryRun: true })).toMatchObject({ mode: "poll" });

  await server.emit("busy", ...Array.from({ length: 125 }, (_, at) => `e${at}`));
  expect(await rouse.api("POST", "/api/watches/busy/check")).toEqual({ found: 120 });
  await advance(0);
  await until(() => out.texts.some((text) => text.includes('watch "busy" may have missed')));
});

test("a Rouse on the owner's machine polls a server that calls back only by HTTPS", async () => {
  const { server, advance, texts } = await following({ both: {} }, { top: { url: "http://localhost:18789" } });
  await server.emit("both", "a");
  await advance(2 * MINUTE);
  expect([await texts("both"), server.deliveries]).toEqual([["a"], []]);
});

test("a server that is loose with the protocol does not hold up its events", async () => {
  const { server, rouse } = await following({ loose: only("poll") });
  const check = () => rouse.api("POST", "/api/watches/loose/check");
  const nulls = { hasMore: null, truncated: null, nextPollMs: null };
  server.editPoll = (page) => ({ ...page, ...nulls, events: null });
  expect(await check()).toEqual({ found: 0 });
  await server.emit("loose", "a");
  server.editPoll = (page) => ({ ...page, events: [{ eventId: "bare" }, ...page.events] });
  expect(await check()).toEqual({ found: 2 });
  expect((await rouse.messages("watch:loose")).map(({ raw }) => raw.item)).toEqual([{}, { title: "a" }]);
});

test("after a long outage, a server is asked again before it forgets its new events", async () => {
  const { server, advance, texts } = await following({ polled: only("poll") });
  server.editPoll = () => ({});
  for (const minutes of [2, 2, 4, 8, 16]) await advance(minutes * MINUTE);
  server.editPoll = undefined;
  await server.emit("polled", "a");
  await advance(9 * MINUTE);
  expect(await texts("polled")).toEqual(["a"]);
});
