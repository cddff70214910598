import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { startMailbox } from "../stand-ins/google-mailbox.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { mailWith, PDF } from "../support/files.ts";
import { until } from "../support/rouse.ts";
import { filesIn, MB, padded } from "./files-support.ts";

test("turns with large files take turns, and those with small files do not wait for each other", async () => {
  let [open, most] = [0, 0];
  const model = await scriptedModel(async (call) => {
    const isLarge = filesIn(call)[0].length > MB;
    most = Math.max(most, ++open);
    // The small ones are answered only once all are here. The large ones give the others time to come.
    await (isLarge ? sleep(300) : until(() => model.calls.length === 3));
    open--;
    return "ok";
  });
  const { google, rouse, poll } = await startMailbox(
    { attachments: true, sessionId: "mail:{mail.subject}" },
    { config: { agents: [model.agent] } },
  );
  for (const [size, atOnce] of [
    [MB, 3],
    [8 * MB, 1],
  ]) {
    most = 0;
    const subjects = ["a", "b", "c"].map((name) => name + size);
    for (const subject of subjects)
      google.receive({ ...mailWith(["a.pdf", "application/pdf", padded(PDF, size)]), subject });
    await poll();
    for (const subject of subjects) expect(await rouse.ended(`mail:${subject}`)).toMatchObject([{ status: "done" }]);
    expect(most).toBe(atOnce);
  }
});
