import { expect, test } from "vitest";
import { decide } from "../approvals/support.ts";
import { ADDRESS, startGoogle } from "../stand-ins/google.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { startRouse, until } from "../support/rouse.ts";

const [SALES, PENDING] = ["sales@example.com", "new@example.com"];

test("a mail is sent from the address that its request for approval shows", async () => {
  const google = await startGoogle();
  google.sendAs.push(
    { sendAsEmail: SALES, displayName: "Büro, Köln", verificationStatus: "accepted" },
    { sendAsEmail: PENDING, verificationStatus: "pending" },
  );
  const answer = (fields) => ({ inReplyTo: google.receive(fields) });
  const cases = [
    [answer({ to: '"Sales, EU" <SALES@example.com>' }), SALES],
    [answer({ to: "other@example.org", headers: { Cc: SALES } }), SALES],
    [answer({ to: "list@example.org", headers: { "Delivered-To": SALES } }), SALES],
    [answer({ from: SALES, to: "other@example.org" }), SALES],
    [answer({ to: ADDRESS }), ADDRESS],
    [answer({ to: PENDING }), undefined],
    [{ ...answer({ to: SALES }), from: ADDRESS }, ADDRESS],
    [{ from: SALES }, SALES],
    [{}, undefined],
  ];
  const call = (tool, fields) => ({ tool, input: { to: "ann@example.org", body: "Hello", ...fields } });
  const steps = {
    ...cases.map(([fields]) => call("gmail_send", fields)),
    unverified: call("gmail_send", { from: PENDING }),
    draft: call("gmail_draft", cases[0][0]),
  };
  const model = await scriptedModel(({ text, results }) => results[0] ?? steps[text.split(/\s/).at(-1)]);
  const rouse = await startRouse({ agents: [{ ...model.agent, skills: ["gmail-send"] }], gmail: [google.entry()] });

  for (const [at, [, from]] of cases.entries()) {
    await rouse.send(`${at}`);
    const request = await until(async () =>
      (await rouse.api("GET", "/api/approvals")).approvals.find(({ input }) => input.body === "Hello"),
    );
    expect(request.input.from, `case ${at}`).toBe(from);
    await decide(rouse, request);
    await rouse.ended("main", at + 1);
    expect(google.sent[at].from.address).toBe(from ?? ADDRESS);
  }
  expect(google.sent[0].from.name).toBe("Büro, Köln");

  for (const text of ["unverified", "draft"]) await rouse.send(text);
  const [refused] = (await rouse.ended("main", cases.length + 2)).slice(-2);
  expect(refused.reply).toContain(`cannot send as ${PENDING}`);
  expect([google.sent.length, google.drafts[0].from.address]).toEqual([cases.length, SALES]);
});
