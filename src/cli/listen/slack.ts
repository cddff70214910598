import { WebSocket } from "ws";
import { askSlack } from "../../channels/slack/api.ts";
import { jsonIn } from "../../lib/client.ts";
import { RouseError } from "../../lib/errors.ts";
import { MINUTE, SECOND } from "../../lib/time.ts";
import { backOff, pause, type Receiver, within } from "./receiver.ts";

export interface SlackApp {
  appToken: string;
  apiUrl?: string;
}

interface Frame {
  type?: string;
  reason?: string;
  num_connections?: number;
  envelope_id?: string;
  payload?: unknown;
}

const TIMEOUT = 30 * SECOND;
const PING_EVERY = 10 * SECOND;
/** Slack counts an app's sockets only in its hello, so a new socket is the way to count again. */
const RECOUNT_AFTER = 30 * SECOND;
const CATCH_UP_AGAIN_AFTER = MINUTE;

const lost = (): RouseError =>
  new RouseError("no_connection", "the connection to Slack was lost", { kind: "unavailable" });

const switchedOff = (): RouseError =>
  new RouseError("slack_link_disabled", "Socket Mode is switched off in the Slack app", {
    kind: "setup",
    fix: "switch it on under Socket Mode at api.slack.com/apps",
  });

const shared = (): RouseError =>
  new RouseError("slack_other_socket", "another program listens to this Slack app, and takes some of your messages", {
    kind: "setup",
    fix: "stop the other program, such as a second `rouse serve`, or give Rouse an app of its own",
  });

/**
 * Keeps a Socket Mode connection until the signal aborts. `catchUp` runs on each new one, ahead of its updates, and
 * again for as long as it returns a failure.
 */
export async function listenToSlack(
  app: SlackApp,
  receiver: Receiver,
  catchUp?: () => Promise<RouseError | undefined>,
): Promise<void> {
  const { signal, take, report } = receiver;
  const sockets = new Set<WebSocket>();
  let queue = Promise.resolve();
  let failures = 0;
  let wasShared = false;
  let socketFailure: RouseError | undefined;
  let catchUpFailure: RouseError | undefined;
  let nextCatchUp: NodeJS.Timeout | undefined;

  /** An update that fails is not acknowledged, so Slack sends it again. */
  function enqueue(work: () => Promise<void>): void {
    queue = queue.then(() => (signal.aborted ? undefined : work())).catch(() => {});
  }

  async function tryCatchUp(): Promise<void> {
    clearTimeout(nextCatchUp);
    catchUpFailure = await catchUp?.();
    if (catchUpFailure) nextCatchUp = setTimeout(enqueue, CATCH_UP_AGAIN_AFTER, tryCatchUp).unref();
    if (!socketFailure) report(catchUpFailure);
  }

  /** Resolves when it is time for the next socket. This one stays open until that has said hello. */
  const connect = (url: string): Promise<void> =>
    new Promise((resolve, reject) => {
      const socket = openSocket(url);
      sockets.add(socket);
      const stop = (): void => resolve();
      signal.addEventListener("abort", stop);
      socket.on("close", () => {
        sockets.delete(socket);
        signal.removeEventListener("abort", stop);
        reject(lost());
      });
      socket.on("message", (data) => {
        const { type, reason, num_connections = 1, envelope_id, payload }: Frame = jsonIn(String(data)) ?? {};
        if (envelope_id) {
          enqueue(() => take(payload).then(() => socket.send(JSON.stringify({ envelope_id }))));
        } else if (type === "disconnect") {
          if (reason === "link_disabled") reject(switchedOff());
          else resolve();
        } else if (type === "hello") {
          // Slack may still count a socket that died a moment ago, so one high count proves nothing.
          const isShared = num_connections > sockets.size;
          socketFailure = isShared && wasShared ? shared() : undefined;
          report(socketFailure ?? catchUpFailure);
          [wasShared, failures] = [isShared, 0];
          if (isShared) setTimeout(resolve, RECOUNT_AFTER).unref();
          for (const old of sockets) if (old !== socket) enqueue(async () => old.close());
          if (catchUp) enqueue(tryCatchUp);
        }
      });
    });

  while (!signal.aborted) {
    try {
      await connect(await within(TIMEOUT, signal, (either) => socketUrl(app, either)));
      await pause(SECOND, signal);
    } catch (thrown) {
      if (signal.aborted) break;
      socketFailure = RouseError.from(thrown);
      report(socketFailure);
      await backOff(++failures, signal, socketFailure);
    }
  }
  await queue;
  for (const socket of sockets) socket.terminate();
}

async function socketUrl(app: SlackApp, signal: AbortSignal): Promise<string> {
  try {
    return (await askSlack<{ url: string }>(app, app.appToken, "apps.connections.open", {}, signal)).url;
  } catch (thrown) {
    const { code, message, details } = RouseError.from(thrown);
    if (details.kind !== "setup") throw thrown;
    const fix =
      "at api.slack.com/apps, switch on Socket Mode, and make an app-level token with the scope connections:write";
    throw new RouseError(code, message, { ...details, fix });
  }
}

/** A socket that closes when Slack falls silent. The wall clock runs on in a sleep, so waking closes it too. */
function openSocket(url: string): WebSocket {
  const socket = new WebSocket(url);
  let heardAt = Date.now();
  const heartbeat = setInterval(() => {
    if (Date.now() - heardAt > TIMEOUT) socket.terminate();
    else if (socket.readyState === socket.OPEN) socket.ping();
  }, PING_EVERY);
  for (const event of ["message", "ping", "pong"]) {
    socket.on(event, () => {
      heardAt = Date.now();
    });
  }
  // Each error is followed by a close.
  return socket.on("error", () => {}).on("close", () => clearInterval(heartbeat));
}
