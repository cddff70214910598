export interface PauseState {
  /** Unset while Rouse runs. */
  pausedAt?: string;
  /** Rises with each pause and resume, so that an object can tell a late word from a new one. */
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
  /** False while some sessions are still to be told. That goes on by itself, and asking again waits for it. */
  isComplete: boolean;
}
