/** How a failed call is retried. `setup` and `budget` wait like `unavailable`, but alert the owner at once. */
export type FailureKind = "unavailable" | "setup" | "budget" | "failed" | "refused";

export interface ErrorDetails {
  /** The HTTP status when the error answers a request. */
  status?: number;
  kind?: FailureKind;
  retryAfterMs?: number;
  /** The command or step that fixes it. */
  fix?: string;
  /** What is at fault, if that is not what was called: a node, say, and not its agent. */
  subject?: string;
  /** The service became unavailable during the call, not before it. */
  mayHaveStarted?: boolean;
}

/** The one error type: programs branch on `code`, people read `message`. */
export class RouseError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly details: ErrorDetails = {},
  ) {
    super(message);
  }

  static from(error: unknown): RouseError {
    if (error instanceof RouseError) return error;
    return new RouseError("internal", error instanceof Error ? error.message : String(error));
  }
}
