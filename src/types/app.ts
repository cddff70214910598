import type { Config } from "../config/load.ts";
import type { ObjectKind } from "../platform/classes.ts";
import { addressOf } from "../platform/classes.ts";
import type { Remote } from "../platform/remote.ts";
import { remote } from "../platform/remote.ts";
import type { Platform } from "../platform/types.ts";
import type { Agent } from "./agent.ts";
import type { Channel } from "./channel.ts";
import type { Subscription } from "./event.ts";
import type { Objects } from "./objects.ts";
import { UNSAFE_TO_REPEAT } from "./objects.ts";
import type { Sender } from "./sender.ts";
import type { Skill } from "./skill.ts";
import type { TriggerTraits } from "./trigger.ts";

/** The owner's own code. Each piece serves the `custom` config entry that has its id. */
export interface Extensions {
  agents?: Record<string, Agent>;
  skills?: Record<string, Skill>;
  channels?: Record<string, Channel>;
  senders?: Record<string, Sender>;
  subscriptions?: Subscription[];
}

/** The context passed to all of Rouse's code. */
export class App {
  constructor(
    readonly config: Config,
    readonly platform: Platform,
    readonly extensions: Extensions,
    readonly triggerKinds: TriggerTraits[],
    private readonly mayLog = true,
  ) {}

  /** Writes to the host's log, without credentials. */
  log(level: "warn" | "error", text: string): void {
    if (this.mayLog) console[level](this.config.redact(text));
  }

  /** The scheduler and the bus exist once, and need no name. */
  object<Kind extends ObjectKind>(kind: Kind, name = "main"): Remote<Objects[Kind]> {
    return remote(this.platform, addressOf(kind, name), UNSAFE_TO_REPEAT[kind]);
  }

  /** Hands a WebSocket upgrade to an object. */
  connect(request: Request, kind: ObjectKind, name = "main"): Promise<Response> {
    return this.platform.connect(...addressOf(kind, name), request);
  }
}
