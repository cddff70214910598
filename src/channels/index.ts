import type { List, TypedEntry } from "../config/entries.ts";
import { usable } from "../config/entries.ts";
import { RouseError } from "../lib/errors.ts";
import type { App } from "../types/app.ts";
import type { Channel } from "../types/channel.ts";
import { kindOf, schemaOfAny } from "../types/kind.ts";
import { custom } from "./custom.ts";
import { discord } from "./discord.ts";
import { feishu } from "./feishu.ts";
import { imessage } from "./imessage.ts";
import type { ChannelEntry, ChannelKind, Listener } from "./kind.ts";
import { slack } from "./slack/index.ts";
import { telegram } from "./telegram/index.ts";
import { webhook } from "./webhook.ts";

const CHANNEL_KINDS: ChannelKind[] = [slack, webhook, telegram, discord, feishu, imessage, custom];

const NEEDS_URL = { path: ["approvals"], cause: 'needs the top-level "url", where its links lead' };

export const channelList: List<ChannelEntry> = {
  key: "channels",
  about: "Where replies go. The first is the default.",
  schema: schemaOfAny(CHANNEL_KINDS),
  check: (entries, { url }) =>
    entries.flatMap((entry, index) =>
      [...(entry.approvals && !url ? [NEEDS_URL] : []), ...(kindOf(CHANNEL_KINDS, entry).check?.(entry) ?? [])].map(
        ({ path, cause }) => ({ path: [index, ...path], cause }),
      ),
    ),
};

/** A channel with an `obstacle` fails each send with that error, so its replies wait. */
export function setUpChannel(app: App, id: string): { channel: Channel; obstacle?: RouseError } {
  try {
    const entry = usable(app.config.channels, "channel", id);
    return { channel: kindOf(CHANNEL_KINDS, entry).create(entry, app) };
  } catch (thrown) {
    const obstacle = RouseError.from(thrown);
    return { channel: { send: (): Promise<void> => Promise.reject(obstacle) }, obstacle };
  }
}

export const listenerOf = (entry: TypedEntry): Listener | undefined => kindOf(CHANNEL_KINDS, entry).listener?.(entry);
