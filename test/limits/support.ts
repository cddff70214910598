import { once } from "node:events";
import { request } from "node:http";
import { expect, onTestFinished } from "vitest";
import { startRouse } from "../support/rouse.ts";

export const MIB = 1024 * 1024;
export const BEARER = { authorization: "Bearer hook-secret" };

/** A Rouse whose memory can be measured. */
export const startAlone = (config) => startRouse(config, { alone: true });

/** A POST to the `bearer` hook `to`. Gives the answer, with the status as `http` and an error's code as `code`. */
export async function post(rouse, body, headers = {}, to = "in") {
  const response = await rouse.fetch(`/webhook/${to}`, { method: "POST", headers: { ...BEARER, ...headers }, body });
  const answer = await response.json();
  return { http: response.status, code: answer.error?.code, ...answer };
}

/** The message that an answer names, with its payload. */
export const stored = (rouse, { sessionId, id }) =>
  rouse.api("GET", `/api/sessions/${encodeURIComponent(sessionId)}/messages/${encodeURIComponent(id)}`);

/** The JSON of `value`, with spaces after it up to `size` bytes. */
export const padded = (value, size) => JSON.stringify(value).padEnd(size);

/** Fails if `work` raises the runtime's peak memory by more than `mb`, or takes longer. The time allows for a busy machine. */
export async function capped(rouse, { mb, seconds = 30 }, work) {
  const [memory, start] = [rouse.peakMemory(), performance.now()];
  const result = await work();
  expect(rouse.peakMemory() - memory, "MB added").toBeLessThan(mb);
  expect((performance.now() - start) / 1000, "seconds").toBeLessThan(seconds);
  return result;
}

/** Sends all of `body` but its last byte. `sent` settles once that is out or refused, and `status` with the answer. */
export function holdBack(url, headers, body) {
  const upload = request(url, { method: "POST", agent: false, headers: { ...headers, "content-length": body.length } });
  onTestFinished(() => void upload.destroy());
  upload.on("error", () => {});
  const status = once(upload, "response").then(
    ([response]) => response.resume().statusCode,
    () => "cut off",
  );
  const written = new Promise((resolve) => upload.write(body.subarray(0, -1), resolve));
  return { status, sent: Promise.race([written, status]), finish: () => upload.end(body.subarray(-1)) };
}
