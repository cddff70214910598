export type RuntimeName = "workerd" | "deno";

export interface RuntimeOptions {
  script: string;
  env: Record<string, string>;
  stateDir: string;
  host: string;
  port: number;
  /** workerd's compatibility flags. */
  flags?: string[];
  /** Called if the runtime's process ends before `stop`. */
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
