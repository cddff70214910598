import { meansAt } from "../../channels/means.ts";
import type { Work } from "../../durable/alarm-loop.ts";
import { Outbox } from "../../durable/outbox.ts";
import type { Store } from "../../platform/store.ts";
import { SLACK_HINT } from "../../texts/commands.ts";
import { failedText, NO_REPLY, noReportText } from "../../texts/delays.ts";
import type { App } from "../../types/app.ts";
import type { Handling, Status, Target } from "../../types/message.ts";
import { postForRouse } from "../notify.ts";
import { destinationFor } from "../routing.ts";
import type { StoredMessage } from "../store/record.ts";
import type { Steps } from "../store/steps.ts";
import { oldestWaiting } from "./elsewhere.ts";
import { writesOf } from "./writes.ts";

/** The session that posts notices. Nothing that holds up the owner's messages holds it up, not even a pause. */
export const NOTICE_SESSION = "rouse:chat";

export const postNotice = (
  app: App,
  id: string,
  text: string,
  replyTo: Handling["replyTo"],
): Promise<"accepted" | "duplicate"> =>
  postForRouse(app, { id, chatId: NOTICE_SESSION, text }, { trigger: "notice", replyTo, isAskedFor: true });

interface Notice {
  id: string;
  text: string;
  replyTo: Target[];
  /** The cause of a wait that other sessions may tell the same chat of. */
  cause?: string;
}

/** Sessions that tell one chat of one cause arrive at the same id, so the line is posted once. */
async function idOf(app: App, { id, cause, replyTo: [target] }: Notice): Promise<string> {
  const oldest = cause && target && (await oldestWaiting(app, target));
  return oldest ? `notice:${oldest.id}:${cause}` : id;
}

/** What Rouse itself says in the chat of an owner's message: a command's answer, or why there is no reply. */
export class ChatNotices {
  readonly #outbox: Outbox<Notice>;

  constructor(private readonly context: { app: App; store: Store; steps: Steps }) {
    const { app, store } = context;
    this.#outbox = new Outbox(app.config, store, "chat_notices", {
      send: async (notice) => postNotice(app, await idOf(app, notice), notice.text, notice.replyTo),
    });
  }

  /** Does nothing for a message from the API, whose sender reads the message itself. */
  post(stored: StoredMessage, text: string, cause?: string): void {
    this.postTo(destinationFor(this.context, stored).targets, text, cause);
  }

  postTo(replyTo: Target[], text: string, cause?: string): void {
    if (replyTo.length === 0) return;
    // Slack takes a leading slash for one of its own commands.
    const { isOnSlack } = meansAt(this.context.app.config, replyTo);
    const hint = isOnSlack && / \/[a-z]+ /.test(text.replaceAll("\n", " ")) ? ` ${SLACK_HINT}` : "";
    this.#outbox.push("chat", { id: `notice:${crypto.randomUUID()}`, text: text + hint, replyTo, cause });
  }

  /** Tells the owner if their message, or a trigger's that they wait for, is about to end without a reply. */
  beforeMove(stored: StoredMessage, status: Status): void {
    const { message, handling, progress } = stored;
    const isOwners = handling.trigger === "owner";
    if (status !== "dead" && status !== "silent") return;
    if (!isOwners && (!progress.run.awaitedAt || stored.status === "replying")) return;
    const { config } = this.context.app;
    const replyTo = isOwners ? destinationFor(this.context, stored).targets : (progress.run.awaitedAt ?? []);
    const { kind, fix } = progress.run.waitsWith ?? {};
    const failure = { cause: progress.error ?? "", fix: kind === "dead" ? fix : undefined };
    const noReply = isOwners ? NO_REPLY : noReportText(message.text);
    progress.run.notice =
      status === "dead"
        ? failedText(message.text, failure, writesOf(this.context, stored), meansAt(config, replyTo))
        : noReply;
    this.postTo(replyTo, progress.run.notice);
  }

  work(): Work[] {
    return this.#outbox.sending();
  }
}
