import { hook } from "../support/receiver.ts";
import { until } from "../support/rouse.ts";

export const now = "2031-01-01T07:00:00Z";
/** A session for each message. */
export const each = (more) => hook("in", { sessionId: "s:{payload.text}", replyTo: [], ...more });
export const nameOf = ({ text }) => /m\d+|hello/.exec(text)?.[0];
export const problems = async (rouse) => (await rouse.api("GET", "/api/status")).problems;
export const done = (rouse, count) =>
  until(async () => (await rouse.api("GET", "/api/stats")).triggers["webhook:in"]?.done === count);

export const said = (content, finish_reason = null) => ({ choices: [{ index: 0, delta: { content }, finish_reason }] });
export const hangingIn = (names) => ({ hanging: names.map((name) => `Session s:${name}`) });
