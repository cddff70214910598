import { RouseError } from "../lib/errors.ts";
import { concat, own } from "../lib/text.ts";
import type { App } from "../types/app.ts";
import type { Channel } from "../types/channel.ts";
import type { PostedRequest } from "../types/message.ts";
import { tokenFor } from "./links.ts";

/** The channel as it posts a request for approval: with its buttons, and with its link, which is stored nowhere. */
export async function forRequest(app: App, id: string, channel: Channel, request: PostedRequest): Promise<Channel> {
  const token = await tokenFor(app, id, request);
  const link = own(
    token ? `\n\nOr read it and decide here: ${app.config.url?.replace(/\/+$/, "")}/approve/${token}` : "",
  );
  const { buttons } = channel;
  return {
    split(reply) {
      const whole = concat([reply, link]);
      return buttons || !channel.split ? [whole.text] : channel.split(whole);
    },
    async send(post) {
      try {
        return (await (buttons ? buttons.ask(post, request) : channel.send(post))) ?? undefined;
      } catch (thrown) {
        // A service may quote the post that it refuses.
        const { code, message, details } = RouseError.from(thrown);
        throw new RouseError(code, token ? message.replaceAll(token, "…") : message, details);
      }
    },
  };
}
