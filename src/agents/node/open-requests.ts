import type { Work } from "../../durable/alarm-loop.ts";
import { Outbox } from "../../durable/outbox.ts";
import { SECOND } from "../../lib/time.ts";
import type { Store } from "../../platform/store.ts";
import { AGENT_GONE } from "../../texts/nodes.ts";
import type { App } from "../../types/app.ts";
import { withdrawal } from "../../types/decision.ts";

interface OpenRequest {
  id: string;
  chatId: string;
  messageId: string;
}

/** Gives a session time to store a request before it hears that the request has closed. */
const TELL_AFTER = SECOND;

/** The permission requests that a node's agents wait on. One that the node closes is withdrawn, unless it is decided. */
export class OpenRequests {
  readonly #outbox: Outbox<OpenRequest>;

  constructor(
    private readonly store: Store,
    app: App,
  ) {
    this.#outbox = new Outbox(app.config, store, "errands", {
      send: ({ id, chatId, messageId }) =>
        app.object("session", chatId).takeDecision(messageId, id, withdrawal(AGENT_GONE)),
    });
  }

  add(request: OpenRequest): void {
    this.store.set("requests", [...this.#all().filter(({ id }) => id !== request.id), request]);
  }

  has(id: string): boolean {
    return this.#all().some((request) => request.id === id);
  }

  close(isClosed: (id: string) => boolean): void {
    const closed = this.#all().filter(({ id }) => isClosed(id));
    if (closed.length === 0) return;
    const open = this.#all().filter(({ id }) => !isClosed(id));
    this.store.transaction(() => {
      this.store.set("requests", open);
      for (const request of closed) this.#outbox.push(request.chatId, request, Date.now() + TELL_AFTER);
    });
  }

  work(): Work[] {
    return this.#outbox.sending();
  }

  #all(): OpenRequest[] {
    return this.store.get<OpenRequest[]>("requests") ?? [];
  }
}
