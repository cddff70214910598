import type { ChatMessage } from "../../channels/kind.ts";
import { RouseError } from "../../lib/errors.ts";
import { withoutNotes } from "../../lib/file-notes.ts";
import { concat, mapOutside, own } from "../../lib/text.ts";
import { postNotice } from "../../session/chat/notices.ts";
import { REPLY } from "../../texts/decisions.ts";
import type { App } from "../../types/app.ts";
import { APPROVAL_SESSION, type ApprovalView } from "../../types/approval.ts";
import type { Envelope } from "../../types/message.ts";
import { decideOrShow } from "../approvals.ts";

/** The commonest ways to agree. They leave the request open. After any other, the model is told to ask again. */
const AGREES =
  /^(?:(?:yes|yep|yeah|y|ok|okay|sure|fine|good|great|perfect|looks good|lgtm|approved?|confirm(?:ed)?|go(?: ahead)?|(?:send|do)(?: it)?|please|thanks|👍|👌|✅|:\+1:|:white_check_mark:)[\s,.!\p{Mn}\p{Emoji_Modifier}]*){1,4}$/iu;
const QUOTED_LINE = /^> .*/gm;

/**
 * Takes an owner's reply to a request for approval: it denies the request with their words as the reason, and they get
 * one line in answer. Returns `undefined` for any other message. It is safe to repeat.
 */
export async function takeRevision(
  app: App,
  channel: string,
  incoming: ChatMessage,
  { message, handling }: Envelope,
): Promise<"accepted" | "duplicate" | undefined> {
  if (incoming.isForwarded) return undefined;
  const request = await requestMeant(app, channel, incoming, message);
  if (!request) return undefined;
  const reply = request.decision ? incoming : await inWords(app, channel, incoming).catch(RouseError.from);
  const about = { id: message.id, by: `${incoming.user} on ${channel}`, excerpt: handling.excerpt };
  const text = reply instanceof RouseError ? REPLY.unheard(reply) : await revise(app, request, reply, about);
  return postNotice(app, `reply:${message.id}`, text, handling.replyTo);
}

/** Puts a voice note's words in its place. */
async function inWords(app: App, channel: string, incoming: ChatMessage): Promise<ChatMessage> {
  const [file, ...others] = incoming.files;
  if (file?.readAs !== "voice" || others.length > 0) return incoming;
  const words = await app.object("desk").transcribe({ ...file, channel });
  return { ...incoming, text: concat([incoming.text, own(`\n${words}`)]), files: [] };
}

/** A request that was posted inside a thread takes that thread's messages only while it is open. */
export async function requestMeant(
  app: App,
  channel: string,
  { chat, answers: anchor }: ChatMessage,
  message: Envelope["message"],
): Promise<ApprovalView | undefined> {
  if (!anchor) return undefined;
  const session = app.object("session", APPROVAL_SESSION);
  const posts = await session.requestPosts({ channel, chat, anchor });
  if (posts.length === 0) return undefined;
  const requests = await app.object("desk").find(posts.map(({ id }) => id));
  const answered = posts.find(({ postIds }) => postIds.includes(anchor));
  const meant = requests.find(({ id, decision }) => id === answered?.id || decision?.replyId === message.id);
  if (meant) return meant;

  // Of the latest turn's requests the first is taken, since its denial withdraws the others.
  const open = requests.filter(({ decision }) => !decision);
  const first = open.findLast(({ messageId }) => messageId === open[0]?.messageId);
  // A resent message may be older than the request, and may even have caused it.
  const isResent = first && (await app.object("session", message.chatId).find([message.id])).length > 0;
  return isResent ? undefined : first;
}

/** Returns the line that answers the reply. */
async function revise(
  app: App,
  request: ApprovalView,
  { text, files }: ChatMessage,
  { id: replyId, by, excerpt }: { id: string; by: string; excerpt?: string },
): Promise<string> {
  const typed = withoutNotes(mapOutside(text, () => ""));
  const reason = typed.replace(QUOTED_LINE, "").trim();
  if (!request.decision) {
    if (!reason || files.length > 0) return REPLY.untyped;
    if (AGREES.test(reason)) return REPLY.agrees;
  }
  const quotes = [
    excerpt,
    ...(typed.match(QUOTED_LINE) ?? []),
    ...text.outside.map((range) => text.text.slice(...range)),
  ];
  const quoted = quotes.filter(Boolean).join("\n") || undefined;
  const { decision } = request.decision
    ? request
    : await decideOrShow(app, request.id, { approve: false, by, reason, quoted, replyId });
  return decision && decision.replyId !== replyId ? REPLY.closed(decision) : REPLY.taken(request.agent);
}
