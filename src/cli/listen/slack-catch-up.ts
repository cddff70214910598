import type { SlackEntry } from "../../channels/slack/schema.ts";
import { RouseError } from "../../lib/errors.ts";
import { DAY, SECOND } from "../../lib/time.ts";
import type { Cursor, Cursors } from "./cursors.ts";
import type { Receiver } from "./receiver.ts";
import { listenToSlack } from "./slack.ts";
import { missedIn } from "./slack-history.ts";

/** The least that `retentionDays` can be, so Rouse still knows any message that it fetches a second time. */
const MAX_AGE = 4 * DAY;
/** The app is not in the conversation, so it would not have heard anything there. */
const OUTSIDE = /^slack_(channel_not_found|not_in_channel)$/;

const tsAt = (time: number): string => (time / SECOND).toFixed(6);
const later = (a: string, b: string): string => (Number(a) > Number(b) ? a : b);

/**
 * Socket Mode, and what it missed. Slack gives up on an event after about 6 minutes, so each new socket first reads the
 * history of the entry's `channel`, and of each conversation in which an owner has written.
 */
export function followSlack(entry: SlackEntry, receiver: Receiver, cursors: Cursors): Promise<void> {
  const { id, channel = "", appToken = "", apiUrl, owners = [] } = entry;
  const { signal } = receiver;
  /** Conversations whose history could not be read. Their cursors wait for the next try. */
  const behind = new Set<string>();

  async function take(update: unknown): Promise<void> {
    await receiver.take(update);
    const { type, channel: chat, user, ts } = Object(Object(update).event);
    if ((type !== "message" && type !== "app_mention") || !ts) return;
    const known: Cursor | false = cursors.of(id)[chat] ?? (owners.includes(user) && { since: ts });
    if (!known) return;
    const since = behind.has(chat) ? known.since : later(known.since, ts);
    cursors.set(id, chat, { since, hears: known.hears === "message" ? "message" : type });
  }

  async function catchUp(): Promise<RouseError | undefined> {
    let failure: RouseError | undefined;
    for (const [chat, known] of Object.entries(cursors.of(id))) {
      const cursor = { ...known, since: later(known.since, tsAt(Date.now() - MAX_AGE)) };
      behind.delete(chat);
      try {
        for (const message of await missedIn(entry, chat, cursor, signal)) {
          const event = { ...message, channel: chat };
          await receiver.take({ type: "event_callback", event });
          cursors.set(id, chat, { ...cursor, since: message.ts });
        }
      } catch (thrown) {
        if (signal.aborted) break;
        const error = RouseError.from(thrown);
        if (OUTSIDE.test(error.code)) cursors.remove(id, chat);
        else {
          behind.add(chat);
          failure ??= unread(chat, error);
        }
      }
    }
    return failure;
  }

  // A name or a user's id can be posted to, but has no history.
  if (/^[CDG][A-Z0-9]+$/.test(channel) && !cursors.of(id)[channel])
    cursors.set(id, channel, { since: tsAt(Date.now()) });
  return listenToSlack({ appToken, apiUrl }, { ...receiver, take }, catchUp);
}

function unread(chat: string, { code, message, details }: RouseError): RouseError {
  const fix =
    code === "slack_missing_scope"
      ? "at api.slack.com/apps, add the scopes channels:history, groups:history and im:history, and reinstall the app"
      : details.kind === "setup"
        ? 'check that "token" is the app\'s current bot token'
        : undefined;
  const cause = `Rouse cannot read the history of ${chat}, so it misses what you write there while it is away: ${message}`;
  return new RouseError(code, cause, { ...details, fix });
}
