import type { App } from "../../types/app.ts";
import type { ArrivalView, StoredArrival } from "../../types/arrivals.ts";
import type { MessageView } from "../../types/message.ts";

const lacksPayload = ({ raw }: MessageView): boolean => Object(raw).payloadOmitted === true;

/** Adds each arrival's payload and text, with one call to each session that holds any of them. */
export function withPayloads(app: App, arrivals: StoredArrival[]): Promise<ArrivalView[]> {
  const asked = new Map<string, Promise<MessageView[]>>();

  async function messageOf({ sessionId, messageId, context }: StoredArrival): Promise<MessageView | undefined> {
    if (!sessionId || !messageId || !context) return undefined;
    const session = app.object("session", sessionId);
    if (!asked.has(sessionId)) {
      const ids = arrivals.flatMap((each) => (each.sessionId === sessionId && each.context && each.messageId) || []);
      asked.set(sessionId, session.find(ids));
    }
    const message = (await asked.get(sessionId))?.find(({ id }) => id === messageId);
    // A list leaves out a large payload.
    return message && lacksPayload(message) ? { ...message, raw: (await session.show(messageId)).raw } : message;
  }

  return Promise.all(arrivals.map(async (arrival) => viewOf(arrival, await messageOf(arrival))));
}

function viewOf({ payloadJson, context, ...arrival }: StoredArrival, message?: MessageView): ArrivalView {
  const view = { ...arrival, text: message?.text };
  if (payloadJson !== undefined) return { ...view, context, payload: JSON.parse(payloadJson) };
  if (!context || !message || lacksPayload(message)) return { ...view, payloadOmitted: true };
  return { ...view, context, payload: context.rawKey ? Object(message.raw)[context.rawKey] : message.raw };
}
