import { host } from "#host";
import { createCore } from "./core.ts";
import type { Hosted } from "./platform/types.ts";
import type { Extensions } from "./types/app.ts";

export { RouseError } from "./lib/errors.ts";
export type { Agent, Turn } from "./types/agent.ts";
export type { Channel } from "./types/channel.ts";
export type { BusEvent } from "./types/event.ts";
export type { InboundMessage } from "./types/message.ts";
export type { Sender } from "./types/sender.ts";
export type { Skill, Tool } from "./types/skill.ts";

export interface RouseOptions extends Omit<Extensions, "subscriptions"> {
  /** The text of `openclaw.json`. */
  config: string;
}

export type Rouse = Hosted & Pick<ReturnType<typeof createCore>, "eventBus">;

/** Builds what a Worker's entry exports: `worker` as its default, and each Durable Object class by its name. */
export function rouse(options: RouseOptions): Rouse {
  const core = createCore(options);
  return { ...host(core), eventBus: core.eventBus };
}
