import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, hook, receiver } from "../support/receiver.ts";
import { startRouse } from "../support/rouse.ts";

const SILENT = [
  "NO_REPLY",
  "**NO_REPLY**",
  "<NO_REPLY>",
  "`HEARTBEAT_OK`.",
  "NO\\_REPLY",
  "<b>NO_REPLY</b>",
  "```\nNO_REPLY\n```",
  "Nothing is new today.\n\n_NO_REPLY_。\n",
  "**[SILENT]**",
];
const POSTED = [
  "Senders:\n- news\n- NO_REPLY",
  "Set it to:\n```\nNO_REPLY\n```",
  "❌ HEARTBEAT_OK",
  "I would say NO_REPLY here.",
  "NO_REPLY\nBut the disk is full.",
  "NO_REPLY_NEEDED",
  "SILENT",
  "👍",
];

test("a reply is silent when its last line is a token, apart from markup and punctuation", async () => {
  const replies = [...SILENT, ...POSTED];
  const [model, out] = await Promise.all([scriptedModel(replies), receiver()]);
  const rouse = await startRouse({ agents: [model.agent], channels: [out.channel], webhooks: [hook()] });
  for (const index of replies.keys()) await deliver(rouse, `m${index}`);

  const statuses = (await rouse.ended("webhook:in", replies.length)).map(({ status }) => status);
  expect(out.texts).toEqual(POSTED);
  expect(statuses).toEqual([...SILENT.map(() => "silent"), ...POSTED.map(() => "done")]);
});
