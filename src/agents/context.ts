import { foreign, type MarkedText } from "../lib/text.ts";
import { SECOND } from "../lib/time.ts";
import { withTimeout } from "../lib/timeout.ts";
import type { Turn } from "../types/agent.ts";
import type { App } from "../types/app.ts";
import { MAIN_SESSION } from "../types/message.ts";
import type { RecentPost } from "../types/thread.ts";
import { fence } from "./prompt.ts";

/** What the owner has in front of them while they write, so that "tell me more" makes sense. Empty for a trigger. */
export interface OwnerContext {
  context: string;
  /** What a briefing among those posts was given. It is left out if the model has no room for it. */
  sources: string;
}

/** The posts that are still on the owner's screen. */
const RECENT = 3;

/** Without markup, which a chat service gives back in its own form. */
const bare = (text: string): string => text.replace(/[\s\p{P}`~|>]/gu, "");

const quote = (heading: string, post: string): string => `${heading}\n${fence(foreign(post))}`;

/** The context is optional: the turn continues if another object is down or slow. */
const optional = <Found>(ask: () => Promise<Found[]>): Promise<Found[]> => withTimeout(SECOND, ask).catch(() => []);

export async function ownerContext(app: App, turn: Turn): Promise<OwnerContext> {
  const { trigger, quoted, excerpt, quoteFailure } = turn.handling;
  if (trigger !== "owner") return { context: "", sources: "" };
  const [{ channel = "", chat } = {}] = turn.targets;
  const isInMain = chat && turn.message.chatId === MAIN_SESSION;
  const posts = isInMain ? await optional(() => app.object("bus").recentPosts(channel, chat)) : [];
  const history = turn.history();
  const isElsewhere = ({ sessionId, reply }: RecentPost): boolean =>
    sessionId !== MAIN_SESSION && !history.some((earlier) => earlier.reply.text.includes(reply.slice(0, 200)));
  const recent = posts.slice(0, RECENT).filter(isElsewhere);
  const answered = quoted && posts.find(({ reply }) => bare(reply).includes(bare(quoted).slice(0, 100)));
  const briefing = await briefingAmong(app, answered && isElsewhere(answered) ? [answered, ...recent] : recent);
  // A post that the history has is already accounted for. Any other may be a stranger's text that the relay passed on.
  const isKnown = (post: string): boolean =>
    history.some(({ prompt, reply }) => [prompt, reply].some(({ text }) => bare(text).includes(bare(post))));
  if (recent.length > 0 || briefing || [quoted, excerpt].some((post) => post && !isKnown(post))) turn.noteOutsideText();
  const context = [
    ...recent.toReversed().map(({ reply }) => quote("Sent to your owner recently:", reply)),
    ...(quoted ? [quote("Your owner is answering this post:", quoted)] : []),
    ...(excerpt ? [quote("Your owner quotes this part:", excerpt)] : []),
    ...(quoteFailure ? [`Your owner is answering a post that could not be fetched (${quoteFailure}).`] : []),
  ].join("\n\n");
  return { context, sources: briefing ? `The briefing below was written from this:\n${fence(briefing)}` : "" };
}

async function briefingAmong(app: App, posts: RecentPost[]): Promise<MarkedText | undefined> {
  const asking = posts
    .filter(({ trigger }) => trigger.startsWith("cron:"))
    .map(({ sessionId, messageId }) => app.object("session", sessionId).briefingOf(messageId));
  return (await optional(() => Promise.all(asking))).find(Boolean);
}
