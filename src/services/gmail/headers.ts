import type { MimeNode } from "./client.ts";

const valuesOf = (part: MimeNode | undefined, wanted: string): string[] =>
  (part?.headers ?? []).filter(({ name }) => name.toLowerCase() === wanted).map(({ value }) => value);

export async function headerOf(part: MimeNode | undefined, wanted: string): Promise<string> {
  const { decodeWords } = await import("postal-mime");
  return decodeWords(valuesOf(part, wanted)[0] ?? "");
}

/** The bare addresses in these headers, in their order. */
export async function addressesIn(part: MimeNode | undefined, headers: string[]): Promise<string[]> {
  const { addressParser } = await import("postal-mime");
  return headers
    .flatMap((header) => valuesOf(part, header))
    .flatMap((value) => addressParser(value, { flatten: true }))
    .flatMap(({ address }) => address || []);
}
