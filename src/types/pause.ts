export interface PauseState {
  /** Unset while Rouse runs. */
  pausedAt?: string;
  /** A version number that rises with each pause and resume, so that objects can ignore stale updates. */
  edition: number;
}

/** A time in which Rouse was paused. `to` is unset while it lasts. */
export interface PauseSpan {
  from: number;
  to?: number;
}

/** What `POST /api/pause` and `/api/resume` answer. */
export interface PauseReport {
  paused: boolean;
  /** False while sessions are still being notified. That continues in the background, and a repeat waits for it. */
  isComplete: boolean;
}
