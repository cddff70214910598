import { RouseError } from "../../lib/errors.ts";
import { MINUTE, SECOND } from "../../lib/time.ts";
import type { Check } from "../../types/doctor.ts";
import type { MessageView } from "../../types/message.ts";
import { type ApiOptions, callApi } from "../api.ts";
import { type MessageRef, messagesPath } from "../messages.ts";
import { print } from "../output.ts";
import { retry } from "./retry.ts";
import type { Chat } from "./types.ts";

/** It is disabled, so it never runs by itself, even if the set-up is killed before it has removed the job. */
const JOB = { id: "setup-hello", schedule: "@yearly", enabled: false };
const HELLO =
  "Your owner has just set you up. Say hello, and tell them in two sentences what they can ask of you. Use no tool.";

/** Has the running Rouse show that it hears each chat, and that the agent's answer gets there. */
export async function proveRoundTrip(api: ApiOptions, chats: Chat[]): Promise<void> {
  for (const chat of chats) {
    await chat.finish?.(api);
    // A poller needs a moment to connect, and a deploy to replace the last version.
    await retry(
      `Rouse to hear ${chat.name}`,
      () => checkChannel(api, chat),
      () => true,
      MINUTE,
    );
  }
  const path = `/api/cron/${JOB.id}`;
  const remove = (): Promise<unknown> => callApi(api, "DELETE", path).catch(() => {});
  await remove();
  await callApi(api, "POST", "/api/cron", { ...JOB, message: HELLO, replyTo: chats.map(({ id }) => id) });
  try {
    const run = await callApi<MessageRef>(api, "POST", `${path}/trigger`);
    const isWaiting = ({ code }: RouseError): boolean => code === "unanswered";
    const reply = await retry("the assistant's hello", () => postedReply(api, run), isWaiting, 150 * SECOND);
    print(`\nThe assistant says: ${reply}`);
  } finally {
    await remove();
  }
}

async function checkChannel(api: ApiOptions, { id, name }: Chat): Promise<void> {
  const subject = encodeURIComponent(`chat:${id}`);
  const { ok, cause, fix } = await callApi<Check>(api, "POST", `/api/doctor/${subject}`, {});
  if (!ok) throw new RouseError("deaf", `Rouse cannot hear ${name}: ${cause}`, { fix });
}

async function postedReply(api: ApiOptions, { sessionId, id }: MessageRef): Promise<string> {
  const path = `${messagesPath(sessionId)}/${encodeURIComponent(id)}`;
  const { status, reply, error, deliveries } = await callApi<MessageView>(api, "GET", path);
  const cause = error ?? deliveries.find((each) => each.error)?.error ?? (status === "silent" && "it said nothing");
  const fix = "`npx rouse doctor` tries each part";
  if (cause) throw new RouseError("no_hello", `the assistant's hello did not reach you: ${cause}`, { fix });
  const isPosted = deliveries.every((each) => each.status === "sent" || each.heldUntil);
  if (reply === null || !isPosted) throw new RouseError("unanswered", "the assistant has not answered", { fix });
  if (deliveries.some((each) => each.heldUntil)) print("\nThe hello is posted when the quiet hours end.");
  return reply;
}
