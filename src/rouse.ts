import { host } from "#host";
import type { Extensions } from "./app.ts";
import { createCore } from "./core.ts";
import type { Hosted } from "./platform/hosted.ts";

export type { Agent, Turn } from "./agents/agent.ts";
export type { Channel } from "./channels/channel.ts";
export { RouseError } from "./errors.ts";
export type { BusEvent } from "./events/event.ts";
export type { InboundMessage } from "./session/message.ts";
export type { Skill, Tool } from "./skills/skill.ts";
export type { Sender } from "./triggers/webhook/sender.ts";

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
