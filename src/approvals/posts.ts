import { setUpChannel } from "../channels/index.ts";
import { postForRouse } from "../session/notify.ts";
import { fitsPost, requestText } from "../texts/requests.ts";
import type { App } from "../types/app.ts";
import type { ApprovalRequest, RequestPost } from "../types/approval.ts";
import { APPROVAL_SESSION } from "../types/approval.ts";
import { targetsOrAlerts } from "../types/destination.ts";

const messageIdOf = (id: string): string => `approval:${id}`;

/** A request goes out as a message of its own, so it is retried, and its failure shows, like any other post. */
export async function postRequest(app: App, request: ApprovalRequest, expiresAt: number): Promise<void> {
  const { id, chain, isAskedFor, node, trigger } = request;
  const replyTo = targetsOrAlerts(app.config, request.targets);
  const asksFor = { id, expiresAt, isWhole: fitsPost(request), holds: node && trigger };
  const handling = { trigger: "approval", replyTo, chain, isAskedFor, asksFor };
  await postForRouse(app, { id: messageIdOf(id), chatId: APPROVAL_SESSION, text: requestText(request) }, handling);
}

/** Cancels unsent posts, and returns the sent ones that have buttons. If `wasSending`, one more may arrive. */
export async function recallRequest(app: App, id: string): Promise<{ posts: RequestPost[]; wasSending: boolean }> {
  const session = app.object("session", APPROVAL_SESSION);
  const [message] = await session.find([messageIdOf(id)]);
  const wasSending = message !== undefined && message.endedAt === null;
  // The message may have ended meanwhile. A dead one is skipped too, since it no longer needs a retry.
  if (wasSending || message?.status === "dead") await session.act("skip", message.id).catch(() => {});
  const posts = await session.requestPosts(messageIdOf(id));
  return { posts: posts.filter(({ channel }) => setUpChannel(app, channel).channel.buttons), wasSending };
}
