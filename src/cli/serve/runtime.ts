export type RuntimeName = "workerd" | "deno";

export interface RuntimeOptions {
  script: string;
  env: Record<string, string>;
  stateDir: string;
  host: string;
  port: number;
  /** workerd's compatibility flags. */
  flags?: string[];
  /** Called if the runtime's process ends before `stop`. With it, Ctrl-C reaches this process alone, which stops the runtime. */
  onCrash?(): void;
}

/** The Worker, running on this machine. */
export interface Runtime {
  port: number;
  pid: number | undefined;
  /** Fires the Cron Trigger. */
  tick(): Promise<void>;
  stop(): Promise<void>;
}

/** On Windows, a detached process gets a window of its own instead. */
export const HAS_PROCESS_GROUPS: boolean = process.platform !== "win32";

export const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
