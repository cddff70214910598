import { Budget } from "./agents/budget.ts";
import { NodeLink } from "./agents/node/link.ts";
import { respond } from "./api/router.ts";
import { loadConfig } from "./config/load.ts";
import { EventBus } from "./events/bus.ts";
import { RouseError } from "./lib/errors.ts";
import type { Core, ObjectHooks, Platform } from "./platform/types.ts";
import { Session } from "./session/session.ts";
import { Scheduler } from "./triggers/cron/scheduler.ts";
import { Mailbox } from "./triggers/gmail/mailbox.ts";
import { tickMailboxes } from "./triggers/gmail/tick.ts";
import { App, type Extensions } from "./types/app.ts";
import type { DataOf, Emit, Handler, Subscription } from "./types/event.ts";

const OBJECTS = { Session, Scheduler, Mailbox, EventBus, Budget, NodeLink };

export interface PublicBus {
  /** Resolves once the event is stored. */
  emit: Emit<Promise<void>>;
  /** Call it as the entry loads, so that the bus's object knows the handler too. */
  on<Pattern extends string>(pattern: Pattern, handler: Handler<DataOf<Pattern> & Record<string, unknown>>): void;
}

/** Puts Rouse together from the text of its config file and the owner's own code. */
export function createCore({ config: text, ...own }: Extensions & { config: string }): Core & { eventBus: PublicBus } {
  const subscriptions: Subscription[] = [...(own.subscriptions ?? [])];
  const extensions = { ...own, subscriptions };
  // A mistake in the file stops the deploy here, and start-up has more CPU time for this than a request has.
  let config = loadConfig(text, {});
  const secretNames = ["ROUSE_TOKEN", ...config.secretNames];
  let loadedWith: unknown[] = [];
  let latest: App | undefined;

  // Secrets come with each request: Cloudflare may keep the isolate when only they change.
  const appOn = (platform: Platform): App => {
    const secrets = secretNames.map((name) => platform.env[name]);
    if (secrets.some((secret, index) => secret !== loadedWith[index])) config = loadConfig(text, platform.env);
    loadedWith = secrets;
    latest = new App(config, platform, extensions);
    return latest;
  };

  return {
    fetch: (request, platform) => respond(request, appOn(platform)),
    createObject: (kind, host, platform) => new OBJECTS[kind](host, appOn(platform)) as ObjectHooks,
    async tick(platform: Platform): Promise<void> {
      const app = appOn(platform);
      const parts = [app.object("Scheduler").tick(), app.object("EventBus").tick(), tickMailboxes(app)];
      for (const part of await Promise.allSettled(parts)) {
        if (part.status === "rejected") console.error(app.config.redact(RouseError.from(part.reason).message));
      }
    },
    eventBus: {
      on: (pattern, handler) => void subscriptions.push({ pattern, handler }),
      async emit(name: string, data: object): Promise<void> {
        if (!latest)
          throw new RouseError("not_running", "emit from an agent, skill or handler, not while the entry loads");
        await latest.object("EventBus").publish(name, data);
      },
    },
  };
}
