import { MAX_ATTEMPTS } from "../../durable/retry.ts";
import type { Reporter } from "../../events/reporter.ts";
import { RouseError } from "../../lib/errors.ts";
import { HOUR, iso, MINUTE } from "../../lib/time.ts";
import { attachmentsIn } from "../../services/gmail/attachments.ts";
import { summarize } from "../../services/gmail/mail.ts";
import { sameName } from "../../services/gmail/names.ts";
import { readMail } from "../../services/gmail/text.ts";
import type { App } from "../../types/app.ts";
import { admit } from "../admit.ts";
import { matchRule } from "../rules.ts";
import type { MailArrival } from "./admission.ts";
import { gmailAdmission, lacksBody } from "./admission.ts";
import type { Backlog, Listed } from "./backlog.ts";
import { type Cursor, listPage, oldestWanted, startCursor } from "./history.ts";
import { forgetPushes, keepPushes } from "./pushes.ts";
import { screenLabels } from "./rules.ts";
import type { Gmail } from "./schema.ts";

/** Leaves room under the Free plan's 50 for the last mail's body, token refreshes and a probe. */
const MAX_REQUESTS = 36;

/** One bounded step of catching up with a mailbox. All progress is stored, so it may be cut off anywhere. */
export class Sync {
  constructor(
    readonly app: App,
    readonly gmail: Gmail,
    readonly backlog: Backlog,
    readonly reporter: Reporter,
  ) {}

  /** Returns whether the mailbox is up to date. */
  async run(): Promise<boolean> {
    const { gmail, backlog } = this;
    const { store } = backlog;
    const { userId } = gmail.account;
    const address = store.get<Cursor>("cursor")?.address;
    if (!address || (userId !== "me" && !sameName(userId, address))) {
      store.set("cursor", await startCursor(gmail));
      forgetPushes(store);
      backlog.dropListed();
    }
    await keepPushes(gmail, store);
    let listedAll = false;
    while (gmail.requests < MAX_REQUESTS) {
      const cursor = store.get<Cursor>("cursor") as Cursor;
      const listed = cursor.gap ? undefined : backlog.next();
      if (listed) await this.#handle(listed, cursor);
      else if (listedAll) return true;
      else listedAll = await listPage(gmail, backlog, cursor);
    }
    return false;
  }

  async #handle(listed: Listed, cursor: Cursor): Promise<void> {
    try {
      if (!this.backlog.wasDispatched(listed.id)) await this.#dispatchIfWanted(listed, cursor);
    } catch (thrown) {
      const error = RouseError.from(thrown);
      // A 404 is a mail that was deleted meanwhile.
      if (error.code !== "http_404") return this.#failed(listed, error);
    }
    this.backlog.remove(listed);
  }

  async #dispatchIfWanted({ id, historyId }: Listed, cursor: Cursor): Promise<void> {
    const { app, gmail } = this;
    const { account } = gmail;
    const message = await gmail.message(id, "metadata");
    if (!historyId && Number(message.internalDate) < oldestWanted(cursor)) return;
    const mail = await summarize(gmail, message);
    const { labelIds = [] } = message;
    const arrival: MailArrival = {
      id,
      timestamp: iso(Date.now()),
      scope: { mail },
      raw: { triggerType: "gmail", messageId: id, historyId: historyId ?? message.historyId },
      labelIds,
    };
    if (screenLabels(account, labelIds).matched) {
      const { rule, failures } = matchRule(gmailAdmission, account, arrival, app.config.timezone);
      for (const { reason = "" } of failures) this.#note("gmail:rule_failed", id, reason);
      if (rule && lacksBody(account, arrival, rule))
        arrival.scope.mail.body = (await readMail(gmail, message, mail.snippet)).body;
      if (rule && account.attachments) arrival.attachments = attachmentsIn((await gmail.message(id, "full")).payload);
    }
    const { status } = await admit(app, gmailAdmission, account, arrival);
    if (status !== "filtered") this.backlog.markDispatched(id);
  }

  /** In an outage, all mail keeps its order. A single mail that keeps failing is set aside and retried later. */
  async #failed(listed: Listed, error: RouseError): Promise<void> {
    const { kind = "failed", status } = error.details;
    const mayBeThisMail = error.code.startsWith("http_5") || kind === "failed" || kind === "refused";
    if (!mayBeThisMail || status === 429 || status === 503) throw error;
    // Throws if the rest of Gmail is down too.
    await this.gmail.profile();
    const failures = listed.failures + 1;
    const overdrawn = failures - (kind === "refused" ? 1 : MAX_ATTEMPTS);
    if (overdrawn < 0) {
      this.backlog.failed(listed, 0);
      throw new RouseError("gmail_unreadable", `mail ${listed.id} cannot be read: ${error.message}`, error.details);
    }
    if (overdrawn === 0) this.#note("gmail:mail_unreadable", listed.id, error.message);
    if (overdrawn > this.app.config.retentionDays * 24) this.backlog.remove(listed);
    else this.backlog.failed(listed, Date.now() + Math.min(MINUTE * 2 ** overdrawn, HOUR));
  }

  #note(name: string, mailId: string, cause: string): void {
    this.reporter.emit(name, { account: this.gmail.account.id, mailId, cause: this.app.config.redact(cause) });
  }
}
