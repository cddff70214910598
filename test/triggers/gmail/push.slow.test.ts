import { expect, test } from "vitest";
import { DAY, MINUTE } from "../../../src/lib/time.ts";
import { PUSH, startMailbox } from "../../stand-ins/google-mailbox.ts";

test("the watch is renewed daily, follows the topic, and stops with the entry", async () => {
  const { google, rouse, advance, poll, push, reconfigure, woken } = await startMailbox(PUSH);
  const first = google.receive();
  // No tick: the mailbox's own alarm is enough.
  await advance(DAY);
  await rouse.ended("gmail:inbox", 1);
  expect(google.count("watch")).toBe(2);

  await reconfigure({ pubsubTopicName: "projects/my-project/topics/other" });
  await poll();
  expect(google.watch.topicName).toBe("projects/my-project/topics/other");

  await reconfigure({ enabled: false });
  await poll();
  expect(google.watch).toBeUndefined();
  google.receive();
  expect((await push()).status).toBe(404);

  await reconfigure();
  await poll();
  const second = google.receive();
  await poll(5 * MINUTE);
  expect(await woken()).toEqual([first, second]);
});
