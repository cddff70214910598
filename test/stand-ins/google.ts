import { createHash, generateKeyPairSync, randomUUID, sign } from "node:crypto";
import PostalMime from "postal-mime";
import { listen } from "../support/server.ts";

export const ADDRESS = "me@example.com";
export const PUSH_ACCOUNT = "gmail-push@my-project.iam.gserviceaccount.com";
export const CLIENT = { clientId: "client-1.apps.example.com", clientSecret: "client-secret-1" };
const SYSTEM_LABELS = ["INBOX", "UNREAD", "STARRED", "IMPORTANT", "SENT", "DRAFT", "SPAM", "TRASH"];
const UNITS = {
  profile: 1,
  labels: 1,
  sendAs: 1,
  history: 2,
  list: 5,
  get: 20,
  attachment: 20,
  batchModify: 50,
  watch: 100,
  stop: 50,
  draft: 10,
  send: 100,
};
const HISTORY_KEYS = { messageAdded: "messagesAdded", labelAdded: "labelsAdded", labelRemoved: "labelsRemoved" };
const DAY = 86_400_000;

export const newKey = (kid = "key-1") => ({ kid, ...generateKeyPairSync("rsa", { modulusLength: 2048 }) });
const firstKey = newKey();
const base64url = (value) => Buffer.from(value).toString("base64url");

export const gmailError = (code: number, reason: string, message = reason, headers = {}) =>
  Response.json(
    { error: { code, message, errors: [{ domain: "global", reason, message }] } },
    { status: code, headers },
  );
const notFound = () => gmailError(404, "notFound", "Requested entity was not found.");

/** Gmail, its OAuth server and Pub/Sub's signer, for one mailbox. */
export async function startGoogle() {
  // Beyond 2^53, where ids held as numbers would run together.
  let historyId = 9_007_199_254_740_993n;
  let oldestHistory = historyId;
  let history = [];
  const mails = new Map();
  const accessTokens = new Map();
  const consents = new Map();
  const spent = [];

  const now = () => Date.now() + google.clockOffset;
  function record(key, mail, labelIds?) {
    historyId += 3n;
    mail.historyId = String(historyId);
    const message = { id: mail.id, threadId: mail.threadId };
    history.push({ id: mail.historyId, messages: [message], [key]: [{ message, labelIds }] });
  }

  function page(items, query: URLSearchParams) {
    const start = Number(query.get("pageToken") ?? 0);
    const end = start + Math.min(Number(query.get("maxResults") ?? 100), google.pageSize);
    const found = items.slice(start, end);
    return { found: found.length ? found : undefined, nextPageToken: end < items.length ? String(end) : undefined };
  }

  /** A mail joins a thread only with its id, both headers, and a matching subject. */
  async function take({ raw, threadId }, into) {
    const source = Buffer.from(raw, "base64url").toString("latin1");
    const isWellFormed = /^[\w=-]+$/.test(raw) && source.split("\r\n").every((line) => /^[\t -~]{0,998}$/.test(line));
    const mail = await PostalMime.parse(source);
    if (!isWellFormed || !mail.to?.length) return gmailError(400, "invalidArgument", "Invalid To header");
    const parent = [...mails.values()].find(({ id }) => mail.inReplyTo === `<${id}@example.org>`);
    const joins =
      parent?.threadId === threadId &&
      mail.references?.endsWith(mail.inReplyTo) &&
      mail.subject.replace(/^Re: /, "") === parent.subject;
    const ids = { id: `out${into.length}`, threadId: joins ? threadId : `new${into.length}` };
    // Gmail replaces a sender that is not a verified alias, without a word.
    const isAllowed = google.sendAs.some(
      ({ sendAsEmail, verificationStatus = "accepted" }) =>
        sendAsEmail === mail.from?.address && verificationStatus === "accepted",
    );
    const from = isAllowed ? mail.from : { address: google.sendAs.find(({ isDefault }) => isDefault).sendAsEmail };
    into.push({ ...mail, from, ...ids });
    return ids;
  }

  const methods = {
    profile: () => ({ emailAddress: ADDRESS, historyId: String(historyId) }),
    labels: () => ({ labels: google.labels }),
    sendAs: () => ({ sendAs: google.sendAs }),
    history({ query }) {
      const start = BigInt(query.get("startHistoryId"));
      if (start < oldestHistory) return notFound();
      const keys = query.getAll("historyTypes").map((type) => HISTORY_KEYS[type]);
      if (keys.includes(undefined)) return gmailError(400, "badRequest");
      const newest = google.listingStuckAt ?? historyId;
      const records = history.filter(
        (entry) => BigInt(entry.id) > start && BigInt(entry.id) <= newest && keys.some((key) => entry[key]),
      );
      const { found, nextPageToken } = page(records, query);
      return { history: found, nextPageToken, historyId: String(newest) };
    },
    list({ query }) {
      const holds = (mail, term) => {
        const [name, value] = term.split(":");
        if (name === "after") return mail.internalDate > value * 1000;
        return name === "in" || name === "is"
          ? mail.labelIds.includes(value.toUpperCase())
          : mail[name].includes(value);
      };
      const matching = [...mails.values()].filter(
        (mail) =>
          !mail.labelIds.some((label) => label === "SPAM" || label === "TRASH") &&
          query.getAll("labelIds").every((label) => mail.labelIds.includes(label)) &&
          (query.get("q").match(/\S+/g) ?? []).every((term) => holds(mail, term)),
      );
      const { found, nextPageToken } = page(matching.reverse(), query);
      return { messages: found?.map(({ id, threadId }) => ({ id, threadId })), nextPageToken };
    },
    get({ id, query }) {
      const mail = mails.get(id);
      if (!mail) return notFound();
      const headers = Object.entries({ From: mail.from, TO: mail.to, Subject: mail.subject });
      const raw = mail.raw ?? `${headers.map((pair) => pair.join(": ")).join("\r\n")}\r\n\r\n${mail.text}`;
      const wanted = query.getAll("metadataHeaders").map((name) => name.toLowerCase());
      const payload = {
        headers: [...headers, ["Message-Id", `<${id}@example.org>`], ...Object.entries(mail.headers ?? {})]
          .filter(([name]) => wanted.length === 0 || wanted.includes(name.toLowerCase()))
          .map(([name, value]) => ({ name, value })),
      };
      const formats = {
        metadata: { payload },
        raw: { raw: base64url(raw) },
        full: { payload: { ...payload, ...mail.payload } },
      };
      return {
        id,
        threadId: mail.threadId,
        labelIds: mail.labelIds.length ? mail.labelIds : undefined,
        snippet: mail.text.slice(0, 100).replace(/[&<>'"]/g, (character) => `&#${character.charCodeAt(0)};`),
        historyId: mail.historyId,
        internalDate: String(mail.internalDate),
        sizeEstimate: mail.sizeEstimate ?? raw.length,
        ...formats[query.get("format") ?? "full"],
      };
    },
    attachment({ id, mailId }) {
      const bytes = mails.get(mailId)?.attachments?.[id];
      return bytes ? { size: bytes.length, data: base64url(bytes) } : notFound();
    },
    batchModify({ body: { ids, addLabelIds = [], removeLabelIds = [] } }) {
      const known = [...addLabelIds, ...removeLabelIds].every((id) => google.labels.some((label) => label.id === id));
      if (!known || ids.length > 1000 || !ids.every((id) => mails.has(id))) return gmailError(400, "badRequest");
      for (const id of ids) google.relabel(id, addLabelIds, removeLabelIds);
      return new Response(null, { status: 204 });
    },
    draft: ({ body }) => take(body.message, google.drafts),
    send: ({ body }) => take(body, google.sent),
    watch({ body }) {
      if (!/^projects\/my-project\/topics\/[\w-]+$/.test(body.topicName)) {
        return gmailError(400, "badRequest", "Invalid topicName does not match projects/my-project/topics/*");
      }
      if (google.watch && google.watch.topicName !== body.topicName) {
        return gmailError(400, "badRequest", "Only one user push notification client allowed per developer");
      }
      google.watch = { ...body, expiration: now() + 7 * DAY };
      return { historyId: String(historyId), expiration: String(google.watch.expiration) };
    },
    stop() {
      google.watch = undefined;
      return new Response(null, { status: 204 });
    },
  };

  function token(form: URLSearchParams) {
    if (form.get("client_id") !== CLIENT.clientId || form.get("client_secret") !== CLIENT.clientSecret) {
      return Response.json({ error: "invalid_client" }, { status: 401 });
    }
    const consent = consents.get(form.get("code"));
    const challenge = createHash("sha256")
      .update(form.get("code_verifier") ?? "")
      .digest("base64url");
    const valid =
      form.get("grant_type") === "refresh_token"
        ? form.get("refresh_token") === google.refreshToken
        : consent?.code_challenge === challenge && consent.redirect_uri === form.get("redirect_uri");
    if (!valid) {
      const error_description = "Token has been expired or revoked.";
      return Response.json({ error: "invalid_grant", error_description }, { status: 400 });
    }
    const access_token = randomUUID();
    accessTokens.set(`Bearer ${access_token}`, now() + 3_599_000);
    const granted = consent && { refresh_token: google.refreshToken, scope: consent.scope, ...consent.grant };
    return Response.json({ access_token, expires_in: 3599, token_type: "Bearer", ...granted });
  }

  function methodOf(verb: string, path: string) {
    if (path === "/token" || path === "/certs") return path.slice(1);
    const name = path.replace("/gmail/v1/users/me/", "");
    if (verb === "POST")
      return {
        watch: "watch",
        stop: "stop",
        "messages/batchModify": "batchModify",
        drafts: "draft",
        "messages/send": "send",
      }[name];
    if (name.includes("/attachments/")) return "attachment";
    return name.startsWith("messages/") ? "get" : ({ messages: "list", "settings/sendAs": "sendAs" }[name] ?? name);
  }

  const server = await listen(async (request) => {
    const { pathname, searchParams: query } = new URL(request.url);
    const text = await request.text();
    const call = { method: methodOf(request.method, pathname), id: pathname.split("/").at(-1), query };
    google.calls.push(call);
    const fault = await google.intercept?.(call);
    if (fault) return fault;
    if (call.method === "token") return token(new URLSearchParams(text));
    if (call.method === "certs") {
      const keys = google.keys.map(({ kid, publicKey }) => ({
        ...publicKey.export({ format: "jwk" }),
        kid,
        alg: "RS256",
      }));
      return Response.json({ keys }, { headers: { "cache-control": "public, max-age=20000" } });
    }
    if (!methods[call.method]) return notFound();
    if (!(accessTokens.get(request.headers.get("authorization")) > now())) return gmailError(401, "authError");
    spent.push({ at: now(), units: UNITS[call.method] });
    while (spent[0].at <= now() - 60_000) spent.shift();
    const units = spent.reduce((sum, entry) => sum + entry.units, 0);
    google.peakUnits = Math.max(google.peakUnits, units);
    if (units > 6000) return gmailError(403, "userRateLimitExceeded");
    const result = await methods[call.method]({
      ...call,
      mailId: pathname.split("/").at(-3),
      body: text && JSON.parse(text),
    });
    return result instanceof Response ? result : Response.json(result);
  });

  const google = {
    clockOffset: 0,
    pageSize: 500,
    refreshToken: "refresh-token-1",
    keys: [firstKey],
    labels: [...SYSTEM_LABELS.map((id) => ({ id, name: id })), { id: "Label_7", name: "Receipts" }],
    sendAs: [{ sendAsEmail: ADDRESS, displayName: "", isPrimary: true, isDefault: true }],
    watch: undefined,
    calls: [],
    drafts: [],
    sent: [],
    /** The most quota units that were asked for in any minute. */
    peakUnits: 0,
    /** Sees each call first. A response that it returns replaces Google's; a throw drops the connection. */
    intercept: undefined,
    /** While set, history.list shows nothing after this id. */
    listingStuckAt: undefined,
    mails,
    historyId: () => historyId,
    count: (method: string) => google.calls.filter((call) => call.method === method).length,

    /** A `gmail` config entry for this mailbox, which polls. */
    entry: (fields = {}) => ({
      id: "inbox",
      userId: ADDRESS,
      ...CLIENT,
      refreshToken: google.refreshToken,
      endpoints: { api: server.url, token: `${server.url}/token`, jwks: `${server.url}/certs` },
      ...fields,
    }),

    receive(fields = {}) {
      const id = (historyId + 1n).toString(16);
      const defaults = { from: "sender@example.org", to: ADDRESS, subject: "Hello", text: "Some text" };
      mails.set(id, {
        id,
        threadId: `t${id}`,
        labelIds: ["INBOX", "UNREAD"],
        internalDate: now(),
        ...defaults,
        ...fields,
      });
      record("messagesAdded", mails.get(id));
      return id;
    },
    relabel(id: string, add: string[], remove: string[] = []) {
      const mail = mails.get(id);
      mail.labelIds = [...new Set([...mail.labelIds, ...add])].filter((label) => !remove.includes(label));
      if (add.length) record("labelsAdded", mail, add);
      if (remove.length) record("labelsRemoved", mail, remove);
    },
    forgetHistory() {
      history = [];
      oldestHistory = ++historyId;
    },
    expireAccessTokens: () => accessTokens.clear(),
    revoke() {
      accessTokens.clear();
      google.refreshToken = `refresh-${randomUUID()}`;
    },

    /** Where the consent page at `link` sends the browser. */
    consent(link: string, grant = {}) {
      const asked = Object.fromEntries(new URL(link).searchParams);
      const valid = asked.client_id === CLIENT.clientId && asked.response_type === "code";
      if (!valid || asked.code_challenge_method !== "S256") throw new Error(`invalid_request: ${link}`);
      const code = randomUUID();
      consents.set(code, { ...asked, grant });
      return `${asked.redirect_uri}/?${new URLSearchParams({ code, state: asked.state })}`;
    },

    idToken(aud: string, claims = {}, key = google.keys[0]) {
      // Pub/Sub reuses a token for up to an hour.
      const iat = Math.floor(now() / 1000) - 3000;
      const standard = { iss: "https://accounts.google.com", aud, iat, exp: iat + 3600 };
      const payload = { ...standard, email: PUSH_ACCOUNT, email_verified: true, ...claims };
      const signed = [{ alg: "RS256", kid: key.kid }, payload].map((part) => base64url(JSON.stringify(part))).join(".");
      return `${signed}.${base64url(sign("sha256", Buffer.from(signed), key.privateKey))}`;
    },
    pushBody: (data = {}) =>
      JSON.stringify({
        message: {
          data: btoa(JSON.stringify({ emailAddress: ADDRESS, historyId: String(historyId), ...data })),
          messageId: "1",
        },
        subscription: "projects/my-project/subscriptions/gmail-events-push",
      }),
    push: (url: string, body = google.pushBody(), idToken = google.idToken(url)) =>
      fetch(url, {
        method: "POST",
        body,
        headers: { authorization: `Bearer ${idToken}`, "content-type": "application/json" },
      }),
  };
  return google;
}
