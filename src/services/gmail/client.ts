import { type Answer, errorOf, request } from "../../lib/client.ts";
import { RouseError } from "../../lib/errors.ts";
import { MINUTE, SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import type { GmailAccount } from "./account.ts";
import { consentAgain, requestGrant, type Send } from "./oauth.ts";

export interface MimeNode {
  partId?: string;
  mimeType?: string;
  filename?: string;
  headers?: { name: string; value: string }[];
  body?: { size?: number; data?: string; attachmentId?: string };
  parts?: MimeNode[];
}

export interface GmailMessage {
  id: string;
  threadId: string;
  labelIds?: string[];
  snippet?: string;
  internalDate: string;
  historyId: string;
  sizeEstimate: number;
  payload?: MimeNode;
  raw?: string;
}

interface Change {
  message: { id: string };
  labelIds?: string[];
}

export interface HistoryPage {
  history?: { id: string; messagesAdded?: Change[]; labelsAdded?: Change[] }[];
  nextPageToken?: string;
  historyId: string;
}

export interface Label {
  id: string;
  name: string;
}

export interface Outgoing {
  raw: string;
  threadId?: string;
}

/** An address that the account can send from. */
export interface Sender {
  sendAsEmail: string;
  displayName?: string;
  /** The account's main address has none. */
  verificationStatus?: string;
}

const HEADERS = ["From", "Reply-To", "To", "Cc", "Delivered-To", "Subject", "Message-ID", "References"];

type Query = Record<string, string | string[] | number | undefined>;

/** By refresh token. Kept in memory only, so that no credential is ever stored. */
const accessTokens = new Map<string, { token: string; expires: number }>();

/** A Gmail client for one unit of work. It counts requests and quota units. */
export class GmailClient<Account extends GmailAccount = GmailAccount> {
  requests = 0;
  /** Gmail's quota units. */
  units = 0;
  /** A request that changes the mailbox has been sent. */
  hasWritten = false;
  #labels?: Label[];

  constructor(
    readonly account: Account,
    readonly fetcher: typeof fetch = fetch,
  ) {}

  profile(): Promise<{ emailAddress: string; historyId: string }> {
    return this.#call(1, "profile");
  }

  async labels(): Promise<Label[]> {
    this.#labels ??= (await this.#call<{ labels: Label[] }>(1, "labels")).labels;
    return this.#labels;
  }

  async senders(): Promise<Sender[]> {
    const { sendAs } = await this.#call<{ sendAs: Sender[] }>(1, "settings/sendAs");
    return sendAs.filter(({ verificationStatus }) => verificationStatus !== "pending");
  }

  history(startHistoryId: string, pageToken?: string): Promise<HistoryPage> {
    return this.#call(2, "history", { startHistoryId, pageToken, historyTypes: ["messageAdded", "labelAdded"] });
  }

  search(query: Query): Promise<{ messages?: { id: string }[]; nextPageToken?: string }> {
    return this.#call(5, "messages", query);
  }

  message(id: string, format: "metadata" | "raw" | "full"): Promise<GmailMessage> {
    const metadataHeaders = format === "metadata" ? HEADERS : undefined;
    return this.#call(20, `messages/${encodeURIComponent(id)}`, { format, metadataHeaders });
  }

  attachment(mailId: string, id: string, maxBytes?: number): Promise<{ data: string }> {
    const path = `messages/${encodeURIComponent(mailId)}/attachments/${encodeURIComponent(id)}`;
    return this.#call(20, path, {}, undefined, maxBytes);
  }

  relabel(ids: string[], addLabelIds: string[], removeLabelIds: string[]): Promise<void> {
    return this.#call(50, "messages/batchModify", {}, { ids, addLabelIds, removeLabelIds });
  }

  draft(message: Outgoing): Promise<{ id: string }> {
    return this.#call(10, "drafts", {}, { message });
  }

  send(message: Outgoing): Promise<{ id: string; threadId: string }> {
    return this.#call(100, "messages/send", {}, message);
  }

  /** Gmail calls this `watch`. */
  startPushes(topicName: string, labelIds: string[]): Promise<{ expiration: string }> {
    return this.#call(100, "watch", {}, { topicName, labelIds, labelFilterBehavior: "INCLUDE" });
  }

  stopPushes(): Promise<void> {
    return this.#call(50, "stop", {}, {});
  }

  async #call<Result>(
    units: number,
    path: string,
    query: Query = {},
    body?: object,
    maxBytes?: number,
  ): Promise<Result> {
    const base = (this.account.endpoints?.api ?? "https://gmail.googleapis.com").replace(/\/$/, "");
    const url = new URL(`${base}/gmail/v1/users/me/${path}`);
    for (const [name, values] of Object.entries(query)) {
      for (const value of [values ?? []].flat()) url.searchParams.append(name, String(value));
    }
    const attempt = async (): Promise<Answer> => {
      const headers = { authorization: `Bearer ${await this.#accessToken()}`, "content-type": "application/json" };
      this.units += units;
      this.hasWritten ||= body !== undefined;
      const init = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body), maxBytes };
      return this.#send(url.href, init);
    };
    let answer = await attempt();
    if (answer.status === 401) {
      accessTokens.delete(this.account.refreshToken);
      answer = await attempt();
    }
    if (!answer.ok) throw failure(this.account, answer);
    return JSON.parse(answer.text || "null");
  }

  async #accessToken(): Promise<string> {
    const { refreshToken } = this.account;
    const known = accessTokens.get(refreshToken);
    if (known && known.expires > Date.now() + MINUTE) return known.token;
    const fields = { grant_type: "refresh_token", refresh_token: refreshToken };
    const grant = await requestGrant(this.account, fields, this.#send);
    accessTokens.set(refreshToken, { token: grant.access_token, expires: Date.now() + grant.expires_in * SECOND });
    return grant.access_token;
  }

  readonly #send: Send = (url, init) => {
    this.requests++;
    return withTimeout(20 * SECOND, (signal) => request(url, { ...init, signal }, this.fetcher));
  };
}

/** Gmail's 403 is a rate limit or a wrong set-up, and only its reason tells which. */
function failure(account: GmailAccount, answer: Answer): RouseError {
  const { code, message, details } = errorOf(answer);
  const cause = `Gmail answered ${message}`;
  if (answer.status === 429 || /rateLimitExceeded/i.test(answer.text)) {
    const stated = Date.parse(/Retry after ([\d\-T:.]+Z)/.exec(answer.text)?.[1] ?? "") - Date.now();
    const retryAfterMs = details.retryAfterMs ?? (stated > 0 ? stated : undefined);
    return new RouseError("gmail_rate_limit", cause, { kind: "unavailable", retryAfterMs });
  }
  if (answer.status !== 401 && answer.status !== 403) return new RouseError(code, cause, details);
  const fix = /authError|insufficientPermissions/.test(answer.text) ? consentAgain(account) : undefined;
  return new RouseError(code, cause, { kind: "setup", fix });
}
