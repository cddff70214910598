import type { Config } from "../config/load.ts";
import { type Remote, remote } from "../platform/remote.ts";
import type { ObjectKind, Objects, Platform } from "../platform/types.ts";
import type { Agent } from "./agent.ts";
import type { Channel } from "./channel.ts";
import type { Subscription } from "./event.ts";
import type { Sender } from "./sender.ts";
import type { Skill } from "./skill.ts";

/** The owner's own code. Each part serves the `custom` config entry that has its id. */
export interface Extensions {
  agents?: Record<string, Agent>;
  skills?: Record<string, Skill>;
  channels?: Record<string, Channel>;
  senders?: Record<string, Sender>;
  subscriptions?: Subscription[];
}

/** What every part of Rouse is handed. */
export class App {
  constructor(
    readonly config: Config,
    readonly platform: Platform,
    readonly extensions: Extensions,
  ) {}

  /** The scheduler and the bus exist once, and need no name. */
  object<Kind extends ObjectKind>(kind: Kind, name = "main"): Remote<Objects[Kind]> {
    return remote(this.platform, kind, name);
  }
}
