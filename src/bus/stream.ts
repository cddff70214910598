import type { ObjectHost } from "../platform/types.ts";
import type { Log } from "./log.ts";

const REPLAY_BATCH = 1000;

/** The live stream of `rouse tail` and the dashboard. */
export class Stream {
  constructor(
    private readonly sockets: ObjectHost["sockets"],
    private readonly log: Log,
  ) {}

  /** Starts with the events after `?after=`. */
  accept(request: Request): Response {
    const protocol = request.headers.has("sec-websocket-protocol") ? "rouse" : undefined;
    const { socket, response } = this.sockets.accept(request, protocol);
    const last = this.log.lastSeq();
    const missed = this.log.after(Number(new URL(request.url).searchParams.get("after") ?? last), REPLAY_BATCH);
    for (const event of missed) socket.send(JSON.stringify({ type: "event", event }));
    // A client that is further behind reconnects from its last event.
    if (missed.length === REPLAY_BATCH) socket.close(1000, "more to replay");
    else socket.send(JSON.stringify({ type: "ready", cursor: String(last) }));
    return response;
  }

  isFollowed(): boolean {
    return this.sockets.all().length > 0;
  }

  /** Runs a transaction, and sends the events that it stored. If it throws, there are none. */
  sendEventsOf<Result>(transaction: () => Result): Result {
    if (!this.isFollowed()) return transaction();
    const last = this.log.lastSeq();
    const result = transaction();
    this.#send(this.log.after(last).map((event) => ({ type: "event", event })));
    return result;
  }

  sendActivity(sessionId: string): void {
    this.#send([{ type: "activity", sessionId }]);
  }

  /** Announces a change that is not an event, such as an edited job. */
  sendChange(source: string): void {
    this.#send([{ type: "changed", source }]);
  }

  #send(frames: object[]): void {
    for (const socket of this.sockets.all()) {
      try {
        for (const frame of frames) socket.send(JSON.stringify(frame));
      } catch {
        // The socket has just closed. Its client catches up when it reconnects.
      }
    }
  }
}
