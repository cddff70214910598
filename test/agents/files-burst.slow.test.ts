import { expect, test } from "vitest";
import { startMailbox } from "../stand-ins/google-mailbox.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { mailWith, PDF } from "../support/files.ts";
import { until } from "../support/rouse.ts";

const MB = 1024 * 1024;

test("a mail that waits long for memory fails no attempt, and holds up no small file", async () => {
  let isHeld = true;
  const model = await scriptedModel(async ({ text }) => {
    if (text.includes("first")) await until(() => !isHeld, 120_000);
    return "ok";
  });
  const { google, rouse, poll } = await startMailbox(
    { attachments: true, sessionId: "mail:{mail.subject}" },
    { config: { agents: [{ ...model.agent, budget: { turnsPerDay: 3 } }] } },
  );
  const receive = (subject, size) =>
    google.receive({ ...mailWith(["a.pdf", "application/pdf", Buffer.concat([PDF], size)]), subject });
  receive("first", 8 * MB);
  receive("second", 8 * MB);
  receive("small", MB);
  await poll();
  expect(await rouse.ended("mail:small")).toMatchObject([{ status: "done" }]);

  const [{ id }] = await rouse.messages("mail:second");
  const second = () => rouse.api("GET", `/api/sessions/mail:second/messages/${id}`);
  await until(async () => (await second()).attempts.length > 0, 100_000);
  expect(model.calls).toHaveLength(2);
  isHeld = false;
  expect(await rouse.ended("mail:second")).toMatchObject([{ status: "done" }]);
  expect((await second()).attempts.filter(({ error }) => error)).toEqual([]);
  expect(JSON.stringify(model.calls[2].body).length).toBeGreaterThan(8 * MB);
}, 180_000);
