import { connectionOf, type ListeningEntry } from "../../channels/listening.ts";
import { askBot } from "../../channels/telegram/bot.ts";
import type { TelegramEntry } from "../../channels/telegram/schema.ts";
import { RouseError } from "../../lib/errors.ts";
import { strangersText } from "../../texts/listening.ts";
import { counted } from "../../texts/names.ts";
import type { App } from "../../types/app.ts";
import type { Trial } from "../../types/doctor.ts";

interface WebhookInfo {
  url: string;
  pending_update_count: number;
  last_error_message?: string;
  allowed_updates?: string[];
}

const REGISTER = "run `npx rouse setup`, which sets the webhook";

/** Whether the owner can be heard. It never polls or opens a socket, since either would take the owner's messages. */
export async function tryChat(app: App, entry: ListeningEntry, signal: AbortSignal): Trial {
  const { problem, isProven, strangers } = (await app.object("arrivals").chats())[entry.id] ?? {};
  if (problem) throw new RouseError(problem.code, problem.cause, { fix: problem.fix });
  const isWebhook = !connectionOf(entry);
  if (!isWebhook && !isProven) {
    throw new RouseError("not_connected", "`rouse serve` has not connected yet", { fix: "run this again in a minute" });
  }
  const remarks = [
    isWebhook && entry.type === "telegram" && (await tryWebhook(app, entry, signal)),
    !isProven && "no message has come under this secret yet; write to the bot, and run this again",
    strangers && strangersText(strangers),
  ];
  return remarks.filter(Boolean).join("; ") || undefined;
}

async function tryWebhook({ config }: App, entry: TelegramEntry, signal: AbortSignal): Trial {
  const deaf = (cause: string, fix = REGISTER): RouseError => new RouseError("bad_webhook", cause, { fix });
  const info = await askBot<WebhookInfo>(entry, "getWebhookInfo", {}, signal);
  const { pending_update_count: pending, last_error_message: error, allowed_updates: allowed } = info;
  if (!info.url) {
    const orPoll = config.plan === "local" ? ", or add poll: true to the channel" : "";
    throw deaf("the bot has no webhook, so Telegram sends your messages nowhere", REGISTER + orPoll);
  }
  // The rest of another program's address may be its secret.
  const { host, pathname } = new URL(info.url);
  const path = `/channel/${encodeURIComponent(entry.id)}`;
  if (!pathname.replace(/\/$/, "").endsWith(path)) throw deaf(`the webhook, at ${host}, does not end in ${path}`);
  if (config.url?.startsWith("https:") && new URL(config.url).host !== host)
    throw deaf(`the webhook is at ${host}, but "url" says that Rouse is at ${config.url}`);
  const missing = ["message", "callback_query"].filter((kind) => allowed?.length && !allowed.includes(kind));
  if (missing.length > 0) throw deaf(`the webhook's allowed_updates lacks ${missing.join(" and ")}`);
  // Telegram keeps showing an error that is over. While it lasts, updates wait.
  if (error && pending > 0) {
    const waiting = `Telegram cannot deliver ${counted(pending, "update")} to ${host}`;
    if (/\b401\b/.test(error)) throw deaf(`${waiting}, since it has another secret`);
    throw deaf(`${waiting}: ${error}`, `check that Rouse can be reached there; if it has moved, ${REGISTER}`);
  }
  const backlog = pending > 0 ? `, with ${counted(pending, "update")} on the way` : "";
  return `the webhook is at ${host}${backlog}${error ? `; an earlier delivery failed: ${error}` : ""}`;
}
