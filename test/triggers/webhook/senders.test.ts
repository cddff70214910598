import { LinearWebhookClient } from "@linear/sdk/webhooks";
import fc from "fast-check";
import { expect, test } from "vitest";
import { deliver, OTHER_SECRET, SECRET, SENDERS } from "../../stand-ins/webhook-senders.ts";
import { startRouse } from "../../support/rouse.ts";

const attempt = (changes = {}) => ({ secret: SECRET, name: "one", time: Date.now(), ...changes });

const startAll = (secret: string | string[] = "${SECRET}") => {
  const webhooks = Object.entries(SENDERS).map(([id, { hook }]) => ({
    id,
    secret,
    messageTemplate: "{payload.title}",
    ...hook,
  }));
  return startRouse({ webhooks }, { env: { SECRET, OTHER_SECRET } });
};

test("every sender is accepted, and its resend is known", async () => {
  const rouse = await startAll();
  // Stale, so that the session has to know the resend.
  await rouse.faults({ kv: "stale" });
  for (const [id, { make, noId }] of Object.entries(SENDERS)) {
    const statuses = [];
    for (const changes of [{}, { time: Date.now() + 5000 }, { name: "two" }]) {
      const { http, status, error } = await deliver(rouse, id, await make(attempt(changes)));
      statuses.push(`${http} ${status ?? error.message}`);
    }
    expect.soft(statuses, id).toEqual(["200 accepted", noId ? "200 accepted" : "200 duplicate", "200 accepted"]);
    const texts = (await rouse.messages(`webhook:${id}`)).map(({ text }) => text);
    expect.soft(texts, id).toEqual(noId ? ["Café one", "Café one", "Café two"] : ["Café one", "Café two"]);
  }
});

test("a wrong secret, a changed byte, a missing header and a wrong time get a 401 with the cause, and make no message", async () => {
  const rouse = await startAll();
  for (const [id, { make, signs }] of Object.entries(SENDERS)) {
    const refused = async (request, cause) => {
      const answer = await deliver(rouse, id, request);
      expect.soft(answer, id).toMatchObject({ http: 401, error: { message: expect.stringMatching(cause) } });
      expect(JSON.stringify(answer)).not.toContain("whsec_");
    };
    const good = await make(attempt());
    await refused(await make(attempt({ secret: OTHER_SECRET })), /mismatch/);
    await refused({ body: good.body, headers: {} }, /missing/);
    if (signs.includes("body")) await refused({ ...good, body: good.body.replace("Caf", "Cag") }, /mismatch/);
    if (!signs.includes("time")) continue;
    await refused(
      await make(attempt({ time: Date.now() - (id === "linear" ? 8 * 3_600_000 + 5000 : 305_000) })),
      /too old/,
    );
    await refused(await make(attempt({ time: Date.now() + 3_600_000 })), /future/);
  }
  expect(await rouse.usage()).toMatchObject({ kvReads: 0, kvWrites: 0 });
  for (const id of Object.keys(SENDERS)) expect(await rouse.messages(`webhook:${id}`)).toEqual([]);
});

test("either secret of a list opens a hook", async () => {
  const rouse = await startAll(["${OTHER_SECRET}", "${SECRET}"]);
  for (const [id, { make }] of Object.entries(SENDERS)) {
    for (const secret of [SECRET, OTHER_SECRET]) {
      expect.soft((await deliver(rouse, id, await make(attempt({ secret })))).http, id).toBe(200);
    }
  }
});

test("a 401 names the provider whose header came", async () => {
  const rouse = await startAll();
  for (const provider of ["github", "gitea", "stripe", "sentry", "slack", "standard", "shopify", "bearer"]) {
    const { error } = await deliver(rouse, "linear", await SENDERS[provider].make(attempt()));
    expect(error.message).toContain(`"${provider}"`);
  }
});

test("no mangled header passes or causes a 500", async () => {
  const rouse = await startAll();
  const pieces = fc.constantFrom(
    "t=",
    "v1=",
    "v1,",
    "v0=",
    "sha256=",
    "Basic ",
    "Bearer ",
    ",",
    " ",
    "=",
    "NaN",
    "1e999",
    "é",
    "0".repeat(64),
    "A".repeat(2000),
  );
  const junk = fc.array(fc.oneof(pieces, fc.string()), { maxLength: 6 }).map((parts) => parts.join(""));
  const ids = Object.keys(SENDERS).filter((id) => id !== "url");
  const property = fc.asyncProperty(fc.constantFrom(...ids), junk, fc.nat(), async (id, value, pick) => {
    const request = await SENDERS[id].make(attempt());
    const guarded = /(?<!hub-)signature|x-sig|hmac|token|authorization|timestamp|x-time|^svix-id|^webhook-id/;
    const names = Object.keys(request.headers).filter((name) => guarded.test(name));
    request.headers[names[pick % names.length] ?? "x-hub-signature-256"] = value;
    expect((await deliver(rouse, id, request)).http).toBe(401);
  });
  await fc.assert(property, { seed: 6, numRuns: 300 });
});

test("the vendors' published vectors verify", async () => {
  const secrets = {
    github: "It's a Secret to Everybody",
    slack: "8f742231b10e8888abcd99yyyzzz85a5",
    standard: "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw",
  };
  const webhooks = Object.keys(secrets).map((id) => ({ id, provider: id, secret: `\${${id.toUpperCase()}}` }));
  const env = Object.fromEntries(Object.entries(secrets).map(([id, secret]) => [id.toUpperCase(), secret]));
  const rouse = await startRouse({ webhooks }, { env, now: 1531420618_000 });

  const github = await deliver(rouse, "github", {
    body: "Hello, World!",
    headers: {
      "content-type": "text/plain",
      "x-hub-signature-256": "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17",
    },
  });
  const slack = await deliver(rouse, "slack", {
    body: "token=xyzz0WbapA4vBCDEFasx0q6G&team_id=T1DC2JH3J&team_domain=testteamnow&channel_id=G8PSS9T3V&channel_name=foobar&user_id=U2CERLKJA&user_name=roadrunner&command=%2Fwebhook-collect&text=&response_url=https%3A%2F%2Fhooks.slack.com%2Fcommands%2FT1DC2JH3J%2F397700885554%2F96rGlfmibIGlgcZRskXaIFfN&trigger_id=398738663015.47445629121.803a0bc887a14d10d2c447fce8b6703c",
    headers: {
      "content-type": "application/x-www-form-urlencoded",
      "x-slack-request-timestamp": "1531420618",
      "x-slack-signature": "v0=a2114d57b48eac39b9ad189dd8316235a7b4a8d21a10bd27519666489c69b503",
    },
  });
  await rouse.advance((1614265330 - 1531420618) * 1000);
  const standard = await deliver(rouse, "standard", {
    body: '{"test": 2432232314}',
    headers: {
      "webhook-id": "msg_p5jXN8AQM9LWM0D4loKWxJek",
      "webhook-timestamp": "1614265330",
      "webhook-signature": "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=",
    },
  });
  expect([github, slack, standard].map(({ status }) => status)).toEqual(["accepted", "accepted", "accepted"]);

  const challenged = await rouse.fetch("/webhook/standard", {
    method: "POST",
    headers: { "webhook-challenge": "abc123" },
  });
  expect(challenged.headers.get("webhook-challenge-response")).toBe("v1,lKqUSrOo6PnegcLSZjd34tiZhz1Xpt2KdE/Pb2CwNLU=");
});

test("Linear's own verifier accepts the Linear stand-in", () => {
  const { body, headers } = SENDERS.linear.make(attempt());
  expect(new LinearWebhookClient(SECRET).verify(Buffer.from(body), headers["linear-signature"])).toBe(true);
});

test("Slack's handshake is answered only when signed, and bots' posts only pass when listed", async () => {
  const hook = { provider: "slack", secret: "${SECRET}" };
  const webhooks = [
    { id: "people", ...hook, events: ["message"] },
    { id: "bots", ...hook, events: ["bot_message"] },
  ];
  const rouse = await startRouse({ webhooks }, { env: { SECRET } });
  const send = (id, payload, secret = SECRET) =>
    deliver(rouse, id, SENDERS.slack.make(attempt({ secret }), JSON.stringify(payload)));

  const handshake = { type: "url_verification", challenge: "abc" };
  expect(await send("people", handshake)).toEqual({ http: 200, challenge: "abc" });
  expect((await send("people", handshake, OTHER_SECRET)).http).toBe(401);
  const post = { type: "event_callback", event_id: "Ev1", event: { type: "message", bot_id: "B1" } };
  expect((await send("people", post)).status).toBe("filtered");
  expect((await send("bots", post)).status).toBe("accepted");
});

test("unsigned fields cannot ride along in Gitea's form", async () => {
  const rouse = await startAll();
  const request = SENDERS["gitea-form"].make(attempt());
  expect((await deliver(rouse, "gitea-form", { ...request, body: `${request.body}&extra=1` })).http).toBe(401);
});

test("a trial delivery is signed so that each provider accepts it", async () => {
  const rouse = await startAll();
  for (const [id, { make }] of Object.entries(SENDERS).filter(([id]) => !id.endsWith("-form"))) {
    const { body } = await make(attempt({ time: 0 }));
    expect.soft((await rouse.api("POST", `/api/webhooks/${id}/send`, { body })).status, id).toBe("accepted");
  }
});
