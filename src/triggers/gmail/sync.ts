import { MAX_ATTEMPTS } from "../../durable/retry.ts";
import type { Reporter } from "../../events/reporter.ts";
import { RouseError } from "../../lib/errors.ts";
import { HOUR, iso, MINUTE } from "../../lib/time.ts";
import type { GmailApi } from "../../services/gmail/client.ts";
import { describe, readBody } from "../../services/gmail/mail.ts";
import { dispatchInbound } from "../../session/dispatch.ts";
import type { App } from "../../types/app.ts";
import { compose } from "../decide.ts";
import type { Ledger, Listed } from "./backlog.ts";
import { type Cursor, listPage, oldestWanted, startCursor } from "./history.ts";
import { sameName } from "./names.ts";
import { keepWatch } from "./pushes.ts";
import { matchRule } from "./rules.ts";

/** Leaves room under the Free plan's 50 for the last mail's body, token refreshes and a probe. */
const MAX_REQUESTS = 38;
const USES_BODY = /\bmail\W+body\b|\{\s*mail\s*\}/;
const DEFAULT_TEMPLATE = `A new mail has arrived. Deal with it as your instructions say.
Id: {mail.id}
From: {mail.from}
Subject: {mail.subject}
Snippet: {mail.snippet}`;

/** One bounded step of catching up with a mailbox. All progress is stored, so it may be cut off anywhere. */
export class Sync {
  constructor(
    readonly app: App,
    readonly api: GmailApi,
    readonly ledger: Ledger,
    readonly reporter: Reporter,
  ) {}

  /** Tells whether it reached the present. */
  async run(): Promise<boolean> {
    const { api, ledger } = this;
    const { store } = ledger;
    const { userId } = api.account;
    const address = store.get<Cursor>("cursor")?.address;
    if (!address || (userId !== "me" && !sameName(userId, address))) {
      store.set("cursor", await startCursor(api));
      store.set("watch", undefined);
      ledger.dropListed();
    }
    await keepWatch(api, store);
    let listedAll = false;
    while (api.requests < MAX_REQUESTS) {
      const cursor = store.get<Cursor>("cursor") as Cursor;
      const listed = cursor.gap ? undefined : ledger.next();
      if (listed) await this.#handle(listed, cursor);
      else if (listedAll) return true;
      else listedAll = await listPage(api, ledger, cursor);
    }
    return false;
  }

  async #handle(listed: Listed, cursor: Cursor): Promise<void> {
    try {
      if (!this.ledger.wasDispatched(listed.id)) await this.#dispatchIfWanted(listed, cursor);
    } catch (thrown) {
      const error = RouseError.from(thrown);
      // A 404 is a mail that was deleted meanwhile.
      if (error.code !== "http_404") return this.#failed(listed, error);
    }
    this.ledger.remove(listed);
  }

  async #dispatchIfWanted({ id, historyId }: Listed, cursor: Cursor): Promise<void> {
    const { app, api } = this;
    const { account } = api;
    const message = await api.message(id, "metadata");
    if (!historyId && Number(message.internalDate) < oldestWanted(cursor)) return;
    const mail = await describe(api, message);
    const { rule, errors } = matchRule(account, mail, message.labelIds ?? []);
    for (const cause of errors) this.#note("gmail:rule_failed", id, cause);
    if (!rule) return;

    const trigger = { ...account, ...rule };
    const body = USES_BODY.test(trigger.messageTemplate ?? "") ? await readBody(api, message, mail) : undefined;
    const source = {
      key: `gmail:${account.id}`,
      defaultTemplate: DEFAULT_TEMPLATE,
      scope: { mail: { ...mail, body } },
    };
    const { chatId, text, handling } = compose(trigger, source);
    const inbound = {
      id: `gmail-pubsub:${id}`,
      channel: "internal:gmail-pubsub",
      peerId: "system",
      chatId,
      text,
      timestamp: iso(Date.now()),
      raw: { triggerType: "gmail", messageId: id, historyId: historyId ?? message.historyId },
    };
    await dispatchInbound(app, inbound, handling, { edgeCache: false });
    this.ledger.markDispatched(id);
  }

  /** An outage holds every mail in its place. A mail that alone keeps failing steps aside, and is tried later. */
  async #failed(listed: Listed, error: RouseError): Promise<void> {
    const { kind = "failed", status } = error.details;
    const mayBeThisMail = error.code.startsWith("http_5") || kind === "failed" || kind === "refused";
    if (!mayBeThisMail || status === 429 || status === 503) throw error;
    // Throws if the rest of Gmail is down too.
    await this.api.profile();
    const failures = listed.failures + 1;
    const overdrawn = failures - (kind === "refused" ? 1 : MAX_ATTEMPTS);
    if (overdrawn < 0) {
      this.ledger.failed(listed, 0);
      throw new RouseError("gmail_unreadable", `mail ${listed.id} cannot be read: ${error.message}`, error.details);
    }
    if (overdrawn === 0) this.#note("gmail:mail_unreadable", listed.id, error.message);
    if (overdrawn > this.app.config.retentionDays * 24) this.ledger.remove(listed);
    else this.ledger.failed(listed, Date.now() + Math.min(MINUTE * 2 ** overdrawn, HOUR));
  }

  #note(name: string, mailId: string, cause: string): void {
    this.reporter.emit(name, { account: this.api.account.id, mailId, cause: this.app.config.redact(cause) });
  }
}
