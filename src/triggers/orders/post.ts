import { foreign, own } from "../../lib/text.ts";
import { iso } from "../../lib/time.ts";
import { dispatchInbound } from "../../session/dispatch.ts";
import { followUpPost } from "../../texts/followups.ts";
import type { App } from "../../types/app.ts";
import { MAIN_SESSION } from "../../types/message.ts";
import type { FollowUp } from "./followups.ts";

/** Posts how a follow-up ended, as a reminder is posted. A repeated call is a duplicate. */
export async function postEnding(app: App, followUp: FollowUp): Promise<void> {
  const { id, createdAt, state, maker } = followUp;
  const words = (maker?.isFenced ? foreign : own)(followUp.text);
  const { text, outside } = followUpPost(followUp, words, app.config.timezone);
  const message = {
    id: `followup:${id}:${Date.parse(createdAt)}`,
    channel: "internal:followup",
    peerId: "system",
    chatId: maker?.sessionId ?? MAIN_SESSION,
    text,
    timestamp: iso(Date.now()),
    raw: { triggerType: "followup", followupId: id, state },
  };
  const replyTo = maker?.replyTo ?? app.config.channels[0]?.id;
  await dispatchInbound(app, message, { trigger: "followup", madeBy: "owner", isReminder: true, replyTo, outside });
}
