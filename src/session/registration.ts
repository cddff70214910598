import type { Work } from "../durable/alarm-loop.ts";
import { SECOND } from "../lib/time.ts";
import { withTimeout } from "../lib/timeout.ts";
import type { SessionContext } from "./context.ts";

const REGISTER_TIMEOUT = SECOND;

/** Gets a new session onto the bus's list. Only registered sessions are listed, exported and visited. */
export class Registration {
  /** Whether a new session has waited for the bus to say if Rouse is paused. */
  #hasWaitedForBus = false;
  #isFollowedUp = false;

  constructor(
    private readonly context: SessionContext,
    private readonly session: string,
  ) {}

  /** The first 200 waits until the bus knows the session, or the scheduler has agreed to follow up. */
  async ensure(): Promise<void> {
    const { app, reporter, feed } = this.context;
    if (feed.isRegistered() || this.#isFollowedUp) return;
    await withTimeout(REGISTER_TIMEOUT, () => reporter.send()).catch(() => {});
    if (feed.isRegistered()) return;
    await app.object("scheduler").followUp(this.session);
    this.#isFollowedUp = true;
  }

  /** Waits for a slow bus, but continues if the call fails, so that a broken bus blocks nothing. */
  work(): Work | undefined {
    const { reporter, feed } = this.context;
    if (feed.isRegistered() || this.#hasWaitedForBus) return undefined;
    const run = async (): Promise<void> => {
      await reporter.send().catch(() => {});
      this.#hasWaitedForBus = true;
    };
    return { lane: "bus", due: 0, run };
  }
}
