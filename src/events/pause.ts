import { MINUTE, SECOND } from "../lib/time.ts";
import { withTimeout } from "../lib/timeout.ts";
import type { Store } from "../platform/store.ts";
import type { App } from "../types/app.ts";
import type { PauseState } from "../types/pause.ts";

/** How long a poll waits for the pause state. It then continues, so that a broken bus blocks nothing. */
const ASK_TIMEOUT = SECOND;
const ASK_AGAIN = 30 * MINUTE;

/** A session's copy of the pause, which the bus keeps up to date. */
export class PauseCopy {
  #state: PauseState;

  constructor(private readonly store: Store) {
    this.#state = store.get<PauseState>("pause") ?? { edition: 0 };
  }

  isOn(): boolean {
    return this.#state.pausedAt !== undefined;
  }

  take(state: PauseState): void {
    if (state.edition <= this.#state.edition) return;
    this.store.set("pause", state.pausedAt ? state : undefined);
    this.#state = state;
  }
}

/** Holds back a trigger that polls while Rouse is paused. It asks before each poll. */
export class PollHold {
  /** No poll is due before this. */
  until = 0;

  constructor(private readonly app: App) {}

  async isOn(): Promise<boolean> {
    const state = await withTimeout(ASK_TIMEOUT, () => this.app.object("bus").pause()).catch(() => undefined);
    this.until = state?.pausedAt ? Date.now() + ASK_AGAIN : 0;
    return this.until > 0;
  }
}
