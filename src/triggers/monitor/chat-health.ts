import { connectedFor, connectionOf, type ListeningEntry, wrongOwners } from "../../channels/listening.ts";
import type { Config } from "../../config/load.ts";
import { checksum } from "../../lib/text.ts";
import { iso } from "../../lib/time.ts";
import type { ChatReport, Connection, Strangers } from "../../types/listening.ts";
import type { Problem } from "../../types/problem.ts";

/** What is known of a listening channel. Each `checksum` identifies the setting that a part applies to. */
export interface ChatHealth {
  secret?: { checksum: string; refusal?: string };
  strangers?: { checksum: string; lastMessageId: string; seen: Strangers };
  connection?: Connection;
}

const secretOf = ({ secret = "" }: ListeningEntry): string => checksum(secret);
const ownersOf = ({ owners }: ListeningEntry): string => checksum(owners.join());

/** The parts that still apply under the current config. */
export const underConfig = (entry: ListeningEntry, { secret, strangers, connection }: ChatHealth = {}): ChatHealth => ({
  secret: secret?.checksum === secretOf(entry) && !connectionOf(entry) ? secret : undefined,
  strangers: strangers?.checksum === ownersOf(entry) ? strangers : undefined,
  connection: connectionOf(entry) && !entry.off ? connection : undefined,
});

export function afterReport(entry: ListeningEntry, health: ChatHealth, report: ChatReport): ChatHealth {
  if ("connection" in report) return { ...health, ...report };
  if ("secret" in report) {
    // Once a request has passed, refusals raise no alert, since a stranger could cause them.
    const isKnown = health.secret && report.secret.refusal;
    return isKnown ? health : { ...health, secret: { checksum: secretOf(entry), ...report.secret } };
  }
  const { user, messageId } = report.stranger;
  if (health.strangers?.lastMessageId === messageId) return health;
  const seen = { count: (health.strangers?.seen.count ?? 0) + 1, lastUser: user, lastAt: iso(Date.now()) };
  return { ...health, strangers: { checksum: ownersOf(entry), lastMessageId: messageId, seen } };
}

/** Why the owner cannot be heard. A channel that is off says so by itself. */
export function problemOf(config: Config, entry: ListeningEntry, health: ChatHealth): Problem | undefined {
  if (entry.off) return undefined;
  const subject = `channel:${entry.id}`;
  const problem = (code: string, cause: string, fix: string): Problem => ({ subject, kind: "setup", code, cause, fix });
  const key = connectionOf(entry)?.key;
  if (key && config.plan !== "local") {
    return problem(
      "needs_webhook",
      `"${key}" works only under \`rouse serve\`, and not on Cloudflare`,
      `use the webhook: run \`npx rouse setup --host cloudflare\`, which puts "secret" in place of "${key}"`,
    );
  }
  const first = connectedFor(config, entry);
  if (first && first.id !== entry.id) {
    const cause = `the channel "${first.id}" has the same token, and gets all of the bot's messages`;
    return problem("shared_bot", cause, `remove "${key}" and "owners" from "${entry.id}", which can still post`);
  }
  if (health.connection?.failure) return { subject, ...health.connection.failure };
  if (health.secret?.refusal) {
    return problem(
      "bad_signature",
      `messages are refused, and none has passed under this secret: ${health.secret.refusal}`,
      entry.type === "telegram"
        ? "run `npx rouse setup`, which gives Telegram the secret, and then write to the bot"
        : 'set "secret" to the Slack app\'s Signing Secret, and then write to the bot',
    );
  }
  const [wrong] = wrongOwners(entry);
  const fix = 'write to the bot, and `npx rouse status` shows your id. Put that in "owners"';
  return wrong && problem("bad_owner", `in "owners", ${wrong.cause}`, fix);
}
