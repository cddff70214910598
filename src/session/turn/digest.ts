import { concat, cut, MAX_TEXT, type MarkedText, own, shareOf } from "../../lib/text.ts";
import { mergedWith } from "../chat/merging.ts";
import type { SessionContext } from "../context.ts";
import { destinationFor } from "../routing.ts";
import type { StoredMessage } from "../store/record.ts";
import { awaitsTurn, isBoundTo, textOf } from "../store/record.ts";
import { MAX_HISTORY } from "./history.ts";

const SEPARATOR = "\n\n";
const MIN_SHARE = 200;
const MAX_DIGEST_SIZE = Math.floor(MAX_TEXT / (MIN_SHARE + SEPARATOR.length));

/**
 * Builds the prompt of a digest, or of merged chat messages. The members are fixed at the first attempt and stored on
 * the first message, since an agent may cache that attempt's result.
 */
export function gatherDigest(context: SessionContext, leader: StoredMessage): MarkedText {
  const { inbox } = context;
  const { turn } = leader.progress;
  const candidates = turn.members
    ? turn.members
        .flatMap((id) => inbox.get(id) ?? [])
        .filter((member) => awaitsTurn(member) || isBoundTo(leader, member))
    : leader.handling.digest
      ? inbox.behind(leader, MAX_DIGEST_SIZE - 1)
      : mergedWith(inbox, leader);
  // Rules can send one trigger's messages to different agents and channels, and those do not mix.
  const keyOf = (stored: StoredMessage): string =>
    JSON.stringify(leader.handling.digest ? destinationFor(context, stored) : destinationFor(context, stored).agent);
  const key = keyOf(leader);
  const members = candidates.filter((candidate) => keyOf(candidate) === key || isBoundTo(leader, candidate));
  const prompt = fold([leader, ...members].map(textOf));
  turn.members = members.map(({ message }) => message.id);
  turn.digestText = members.length > 0 ? cut(prompt, MAX_HISTORY / 2) : undefined;
  return prompt;
}

/** Joins the texts in order, cutting them to fit. */
function fold(texts: MarkedText[]): MarkedText {
  const share = shareOf(
    texts.map(({ text }) => text.length),
    MAX_TEXT - SEPARATOR.length * (texts.length - 1),
  );
  return concat(texts.flatMap((text) => [own(SEPARATOR), cut(text, share)]).slice(1));
}
