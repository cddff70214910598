import { RouseError } from "../lib/errors.ts";
import { concat, foreign, own } from "../lib/text.ts";
import { howToAnswer, partsOf } from "../texts/requests.ts";
import type { App } from "../types/app.ts";
import type { Channel } from "../types/channel.ts";
import type { PostedRequest } from "../types/message.ts";
import { tokenFor } from "./links.ts";
import { meansAt } from "./means.ts";

/** The channel as it posts a request for approval: with its buttons, and with its link, which is stored nowhere. */
export async function forRequest(app: App, id: string, channel: Channel, request: PostedRequest): Promise<Channel> {
  const token = await tokenFor(app, id, request);
  const means = meansAt(app.config, [{ channel: id }]);
  const places = { ...means, link: token && `${means.url?.replace(/\/+$/, "")}/approve/${token}` };
  const { buttons } = channel;
  return {
    split(reply) {
      const parts = partsOf(reply.text);
      if (buttons) return [...parts.slice(0, -1), `${parts.at(-1)}\n\n${howToAnswer(request, true, places)}`];
      // It is decided elsewhere, so one part is enough.
      const isWhole = request.isWhole && parts.length === 1;
      const start = parts.length === 1 ? reply : foreign(parts[0] ?? "");
      const whole = concat([start, own(`\n\n${howToAnswer({ ...request, isWhole }, false, places)}`)]);
      return channel.split?.(whole) ?? [whole.text];
    },
    async send(post) {
      const isLast = post.part?.number === post.part?.of;
      try {
        return (await (buttons ? buttons.ask(post, isLast ? request : undefined) : channel.send(post))) ?? undefined;
      } catch (thrown) {
        // A service may quote the post that it refuses.
        const { code, message, details } = RouseError.from(thrown);
        throw new RouseError(code, token ? message.replaceAll(token, "…") : message, details);
      }
    },
  };
}
