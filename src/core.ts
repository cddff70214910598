import { NodeLink } from "./agents/node/link.ts";
import { Doctor } from "./api/doctor/object.ts";
import { WatchedScheduler } from "./api/doctor/tick.ts";
import { McpServer } from "./api/mcp/object.ts";
import { hasSecretInUrl, respond } from "./api/router.ts";
import { Approvals } from "./approvals/approvals.ts";
import { EventBus } from "./bus/bus.ts";
import { readFile } from "./config/file.ts";
import { withSecrets } from "./config/load.ts";
import { Gate } from "./gate/gate.ts";
import { RouseError } from "./lib/errors.ts";
import type { ObjectKind } from "./platform/classes.ts";
import { objectAt } from "./platform/classes.ts";
import type { Core, ObjectHooks, ObjectHost, Platform } from "./platform/types.ts";
import { LISTS } from "./schema.ts";
import { Session } from "./session/session.ts";
import { Memory } from "./skills/memory/object.ts";
import { Arrivals } from "./triggers/arrivals/object.ts";
import { Mailbox } from "./triggers/gmail/mailbox.ts";
import { TRIGGER_KINDS } from "./triggers/index.ts";
import { Gaps } from "./triggers/orders/gaps.ts";
import { openScreen } from "./triggers/orders/screen.ts";
import { Poller } from "./triggers/poll/poller.ts";
import { triggerSubscribers } from "./triggers/subscribers.ts";
import { tickTriggers } from "./triggers/tick.ts";
import type { Extensions } from "./types/app.ts";
import { App } from "./types/app.ts";
import type { DataOf, Emit, Handler, Subscription } from "./types/event.ts";
import type { Objects } from "./types/objects.ts";

/** What serves each kind of object. */
const OBJECTS: { [Kind in ObjectKind]: (host: ObjectHost, app: App) => Objects[Kind] } = {
  session: (host, app) => new Session(host, app, () => openScreen(app)),
  scheduler: (host, app) => new WatchedScheduler(host, app),
  mailbox: (host, app) => new Mailbox(host, app),
  poller: (host, app) => new Poller(host, app),
  bus: (host, app) => new EventBus(host, app, triggerSubscribers(app, TRIGGER_KINDS)),
  arrivals: (host, app) => new Arrivals(host, app),
  gaps: (host) => new Gaps(host),
  gate: (host, app) => new Gate(host, app),
  desk: (host, app) => new Approvals(host, app),
  memory: (host, app) => new Memory(host, app),
  doctor: (host, app) => new Doctor(host, app),
  mcp: (_, app) => new McpServer(app),
  node: (host, app) => new NodeLink(host, app),
};

interface PublicBus {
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
  const file = readFile(LISTS, text);
  let config = withSecrets(LISTS, file, {});
  const secretNames = ["ROUSE_TOKEN", "ROUSE_MCP_TOKEN", "ROUSE_PLAN", ...config.secretNames];
  let loadedWith: unknown[] = [];
  let latest: App | undefined;

  const takeSecrets = (env: Platform["env"]): void => {
    const secrets = secretNames.map((name) => env[name]);
    if (secrets.some((secret, index) => secret !== loadedWith[index])) config = withSecrets(LISTS, file, env);
    loadedWith = secrets;
  };
  const appOn = (platform: Platform, mayLog = true): App => {
    // Cloudflare may keep the isolate when only the secrets change.
    takeSecrets(platform.env);
    latest = new App(config, platform, extensions, TRIGGER_KINDS, mayLog);
    return latest;
  };

  return {
    takeSecrets,
    // Cloudflare's log attaches the request's URL to each line.
    fetch: (request, platform) => respond(request, appOn(platform, !hasSecretInUrl(request))),
    createObject(className, host, platform) {
      const { kind, name } = objectAt(className, host.name);
      return OBJECTS[kind]({ ...host, name }, appOn(platform)) as ObjectHooks;
    },
    async tick(platform: Platform): Promise<void> {
      const app = appOn(platform);
      for (const tick of await Promise.allSettled([...tickTriggers(app), app.object("bus").tick()])) {
        if (tick.status === "rejected") app.log("error", RouseError.from(tick.reason).message);
      }
    },
    eventBus: {
      on: (pattern, handler) => void subscriptions.push({ pattern, handler }),
      async emit(name: string, data: object): Promise<void> {
        if (!latest)
          throw new RouseError("not_running", "emit from an agent, skill or handler, not while the entry loads");
        await latest.object("bus").publishOnce(crypto.randomUUID(), name, data);
      },
    },
  };
}
