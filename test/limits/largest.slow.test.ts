import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { hook } from "../support/receiver.ts";
import { capped, MIB, padded, post, startAlone } from "./support.ts";

const JSON_TYPE = { "content-type": "application/json" };
const LATIN1_FORM = { "content-type": "application/x-www-form-urlencoded; charset=latin1" };
const records = (size) => padded(Array(200_000).fill({ id: 1, text: "x".repeat(100) }), size);

test.each([
  ["JSON", records, JSON_TYPE],
  ["packed JSON", (size) => gzipSync(records(size)), { ...JSON_TYPE, "content-encoding": "gzip" }],
  ["control characters", (size) => "\x01".repeat(size), {}],
  ["a form in Latin-1", (size) => "a=".padEnd(size, "%F6+"), LATIN1_FORM],
])("25 MiB of %s is taken, and one byte more is refused", async (_, make, headers) => {
  const rouse = await startAlone({ webhooks: [hook("in", { messageTemplate: undefined, when: "payload != null" })] });
  const send = (size) => capped(rouse, { mb: 250 }, () => post(rouse, make(size), headers));
  expect(await send(25 * MIB)).toMatchObject({ status: "accepted" });
  expect(await send(25 * MIB + 1)).toMatchObject({ http: 413, code: "too_large" });
});
