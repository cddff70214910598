import { askBot, type Bot } from "../../channels/telegram/bot.ts";
import { RouseError } from "../../lib/errors.ts";
import { SECOND } from "../../lib/time.ts";
import { backOff, pause, type Receiver, within } from "./receiver.ts";

/** The longest that Telegram holds a poll. */
const POLL_SECONDS = 50;
const TIMEOUT = (POLL_SECONDS + 15) * SECOND;
/** The least time between idle polls, for a proxy that does not hold them. */
const IDLE_GAP = 30 * SECOND;
const CONFIRM_TIMEOUT = 2 * SECOND;
const OTHER_POLLER = "telegram_other_poller";

/** Polls until the signal aborts. Telegram keeps each update until a later poll's `offset` has passed it. */
export async function pollTelegram(bot: Bot, { signal, take, report }: Receiver): Promise<void> {
  let offset: number | undefined;
  let failure: RouseError | undefined;
  let failures = 0;
  let isConnected = false;
  let wasIdle = false;
  while (!signal.aborted) {
    // A first poll that does not wait shows at once that the bot works. Only a long one shows that a rival is gone.
    const hasRival = failure?.code === OTHER_POLLER;
    const timeout: number = isConnected || hasRival ? POLL_SECONDS : 0;
    const startedAt = performance.now();
    try {
      const updates = await within(TIMEOUT, signal, (either) => getUpdates(bot, { offset, timeout }, either));
      // It has done its work. After an idle week the ids start afresh, and an old offset could pass new updates.
      offset = undefined;
      if (!isConnected && !(hasRival && updates.length > 0)) {
        [isConnected, failure, failures] = [true, undefined, 0];
        report();
      }
      for (const update of updates) {
        if (signal.aborted) break;
        await take(update);
        offset = update.update_id + 1;
      }
      const isIdle: boolean = timeout > 0 && updates.length === 0;
      if (isIdle && wasIdle) await pause(startedAt + IDLE_GAP - performance.now(), signal);
      wasIdle = isIdle;
    } catch (thrown) {
      if (signal.aborted) break;
      [isConnected, failure] = [false, explain(RouseError.from(thrown))];
      report(failure);
      await backOff(++failures, signal, failure);
    }
  }
  if (offset === undefined) return;
  // If this fails, the next poller gets those updates again, and Rouse knows them by their ids.
  await getUpdates(bot, { offset, limit: 1 }, AbortSignal.timeout(CONFIRM_TIMEOUT)).catch(() => {});
}

/** Telegram remembers `allowed_updates`, and another program may have left out button presses. */
const getUpdates = (bot: Bot, query: object, signal: AbortSignal): Promise<{ update_id: number }[]> =>
  askBot(bot, "getUpdates", { ...query, allowed_updates: ["message", "callback_query"] }, signal);

function explain(error: RouseError): RouseError {
  if (error.code !== "telegram_409") return error;
  return /webhook/i.test(error.message)
    ? new RouseError("telegram_webhook_set", "the bot has a webhook, so Telegram sends your messages there", {
        kind: "setup",
        fix: "if nothing else needs that webhook, run `npx rouse setup`, which offers to remove it. Otherwise give Rouse a bot of its own",
      })
    : new RouseError(OTHER_POLLER, "another program polls this bot, and takes some of your messages", {
        kind: "setup",
        fix: "stop the other program, such as a second `rouse serve`, or give Rouse a bot of its own",
      });
}
