import { wordsIn } from "../agents/reading/read.ts";
import { setUpChannel } from "../channels/index.ts";
import { withoutSecrets } from "../config/load.ts";
import type { Work } from "../durable/alarm-loop.ts";
import { AlarmLoop } from "../durable/alarm-loop.ts";
import { DEFAULT_TIMEOUT } from "../durable/attempt.ts";
import { Outbox } from "../durable/outbox.ts";
import { announceChange } from "../events/reporter.ts";
import { RouseError } from "../lib/errors.ts";
import { clip } from "../lib/text.ts";
import { DAY, iso, SECOND } from "../lib/time.ts";
import { withTimeout } from "../lib/timeout.ts";
import { Store } from "../platform/store.ts";
import type { ObjectHooks, ObjectHost } from "../platform/types.ts";
import { decidedText, fitsPost, shownOf } from "../texts/requests.ts";
import type { App } from "../types/app.ts";
import type { ApprovalRequest, ApprovalView, DeskObject, RequestPost, Verdict } from "../types/approval.ts";
import type { DumpPage } from "../types/backup.ts";
import type { Decision } from "../types/decision.ts";
import { canWithdraw, decisionText } from "../types/decision.ts";
import type { FileRef } from "../types/file.ts";
import { postRequest, recallRequest } from "./posts.ts";
import { DESK_MIGRATIONS, deskBackup, Requests, type StoredRequest } from "./requests.ts";

const APPROVAL_TTL = 3 * DAY;
/** Per trigger, so that a flood from one trigger cannot hide other requests. */
const MAX_OPEN = 20;
const EXPIRED_AT_ONCE = 50;
/** The chat service waits meanwhile. */
const VOICE_TIMEOUT = 15 * SECOND;

type Call = { id: string } & ({ task: "post" | "tell" | "recall" } | { task: "close"; post: RequestPost });

/** Holds every request for approval. It asks the owner, takes the first answer, and tells the request's session. */
export class Approvals implements DeskObject, ObjectHooks {
  readonly #store: Store;
  readonly #requests: Requests;
  readonly #outbox: Outbox<Call>;
  readonly #loop: AlarmLoop;

  constructor(
    host: ObjectHost,
    private readonly app: App,
  ) {
    this.#store = new Store(host.sql, DESK_MIGRATIONS);
    this.#requests = new Requests(this.#store);
    this.#outbox = new Outbox(app.config, this.#store, "errands", { send: (call, signal) => this.#run(call, signal) });
    this.#loop = new AlarmLoop(host, app.config, () => [this.#expiring(), this.#pruning(), ...this.#outbox.sending()]);
  }

  async open(request: ApprovalRequest): Promise<void> {
    this.#store.transaction(() => {
      const { input, description } = request;
      const shown = withoutSecrets(this.app.config, { input, description });
      this.#requests.add({ ...request, ...shown }, Date.now() + APPROVAL_TTL);
      this.#fillPlaces(request.trigger);
    });
    announceChange(this.app, "desk");
    await this.#loop.schedule();
  }

  async withdraw(id: string, reason?: string): Promise<void> {
    const stored = this.#requests.get(id);
    if (stored && canWithdraw(stored.decision)) this.#end([stored], { outcome: "withdrawn", reason });
    await this.#loop.schedule();
  }

  async decide(id: string, { approve, isFromPost, ...how }: Verdict): Promise<ApprovalView> {
    const stored = this.#find(id);
    if (!stored.decision && stored.due <= Date.now()) this.#end([stored], { outcome: "expired" });
    const { decision } = this.#find(id);
    const isUnseen = approve && isFromPost && !fitsPost(stored.request);
    if (!decision && !isUnseen) this.#end([stored], { outcome: approve ? "approved" : "denied", ...how });
    await this.#loop.recover();
    if (decision) throw new RouseError("decided", `this request is closed. ${decisionText(decision)}`, { status: 409 });
    if (isUnseen) throw new RouseError("unseen", `read all of it first: rouse approvals show ${id}`, { status: 409 });
    return this.show(id);
  }

  list(): { approvals: ApprovalView[]; waiting: number } {
    return { approvals: this.#requests.open().map(viewOf), waiting: this.#requests.count("held") };
  }

  show(id: string): ApprovalView {
    return viewOf(this.#find(id));
  }

  find(ids: string[]): ApprovalView[] {
    return ids.flatMap((id) => this.#requests.get(id) ?? []).map(viewOf);
  }

  transcribe(voice: FileRef): Promise<string> {
    return withTimeout(VOICE_TIMEOUT, (signal) => wordsIn(this.app, voice, signal));
  }

  dump(cursor?: string): DumpPage {
    return deskBackup(this.app.config, this.#store).dump(cursor);
  }

  restore(records: string): Promise<number> {
    return deskBackup(this.app.config, this.#store).restore(records, this.#loop);
  }

  recover(): Promise<void> {
    return this.#loop.recover();
  }

  alarm(): Promise<void> {
    return this.#loop.alarm();
  }

  #find(id: string): StoredRequest {
    const stored = this.#requests.get(id);
    if (stored) return stored;
    const fix = "see `rouse approvals list`";
    throw new RouseError("no_approval", `there is no request ${clip(id, 64)}`, { status: 404, fix });
  }

  /** Opens held requests while there is room. Their three days start when the owner is asked. */
  #fillPlaces(trigger: string): void {
    for (const stored of this.#requests.oldestHeld(
      trigger,
      Math.max(MAX_OPEN - this.#requests.count("open", trigger), 0),
    )) {
      if (stored.due <= Date.now()) continue;
      this.#requests.save({ ...stored, state: "open", due: Date.now() + APPROVAL_TTL });
      this.#outbox.push("posts", { task: "post", id: stored.request.id });
    }
  }

  #end(ended: StoredRequest[], how: Omit<Decision, "at">): void {
    const [decision, due] = [{ ...how, at: iso(Date.now()) }, Date.now() + this.app.config.retentionDays * DAY];
    this.#store.transaction(() => {
      for (const { request, state } of ended) {
        const { id, sessionId } = request;
        this.#requests.save({ request, state: "decided", due, decision });
        if (how.outcome !== "withdrawn") this.#outbox.push(`session:${sessionId}`, { task: "tell", id });
        if (state !== "held") this.#outbox.push("posts", { task: "recall", id });
      }
      for (const trigger of new Set(ended.map(({ request }) => request.trigger))) this.#fillPlaces(trigger);
    });
    announceChange(this.app, "desk");
  }

  #expiring(): Work | undefined {
    const due = this.#requests.nextExpiry();
    const run = async (): Promise<void> => this.#end(this.#requests.overdue(EXPIRED_AT_ONCE), { outcome: "expired" });
    return due === undefined ? undefined : { lane: "expiring", due, run };
  }

  #pruning(): Work | undefined {
    const due = this.#requests.nextPruning();
    return due === undefined ? undefined : { lane: "pruning", due, run: async () => this.#requests.prune() };
  }

  async #run(call: Call, signal: AbortSignal): Promise<void> {
    const { id } = call;
    const stored = this.#requests.get(id);
    if (!stored) return;
    const { request, decision, due } = stored;
    if (!decision) return postRequest(this.app, request, due);
    if (call.task === "tell")
      return this.app.object("session", request.sessionId).takeDecision(request.messageId, id, decision);
    if (call.task === "close") {
      const { buttons } = setUpChannel(this.app, call.post.channel).channel;
      return buttons?.close(call.post, decidedText(request, decision), signal);
    }
    if (call.task !== "recall") return;
    const { posts, wasSending } = await recallRequest(this.app, id);
    for (const post of posts) this.#outbox.push(`channel:${post.channel}`, { task: "close", id, post });
    if (wasSending) this.#outbox.push("late posts", call, Date.now() + DEFAULT_TIMEOUT + 5 * SECOND);
  }
}

function viewOf({ request, due, decision }: StoredRequest): ApprovalView {
  const { id, sessionId, messageId, trigger, agent, tool, input } = request;
  const expiresAt = decision?.at ?? iso(due);
  return { id, sessionId, messageId, trigger, agent, tool, input, shown: shownOf(request), expiresAt, decision };
}
