import { expect, test } from "vitest";
import { startMailbox } from "../stand-ins/google-mailbox.ts";

test("an idle poll is one request and writes no row", async () => {
  const { google, rouse, poll } = await startMailbox();
  await poll();
  const [rows, calls] = [(await rouse.usage()).Mailbox.rowsWritten, google.calls.length];
  for (let minute = 0; minute < 3; minute++) await poll();
  expect((await rouse.usage()).Mailbox.rowsWritten).toBe(rows);
  expect(google.calls.slice(calls).map(({ method }) => method)).toEqual(["history", "history", "history"]);
});
