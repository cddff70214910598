import type { EntryOf } from "../config/entries.ts";
import { ownCode, withOptions } from "../config/entries.ts";
import * as field from "../config/fields.ts";
import type { ChannelKind } from "./kind.ts";
import { channelSchema } from "./kind.ts";

const schema = channelSchema("custom", { options: field.options });

export const custom: ChannelKind<EntryOf<typeof schema>> = {
  schema,
  create(entry, app) {
    const channel = ownCode(app.extensions.channels, "channel", entry.id);
    const { buttons, hasPostThreads, timeoutMs, unsafeToRepeat } = channel;
    return {
      send: (post) => channel.send(withOptions(post, entry)),
      split: channel.split?.bind(channel),
      buttons: buttons && {
        ask: (post, request) => buttons.ask(withOptions(post, entry), request),
        close: buttons.close.bind(buttons),
      },
      hasPostThreads,
      timeoutMs,
      unsafeToRepeat,
    };
  },
};
