import { readFileSync } from "node:fs";
import JSON5 from "json5";

/** The channel with this id in the manual's examples, with `origin` in place of its server. */
export function exampleChannel(id: string, origin: string) {
  const examples = [...readFileSync("docs/guides/channels.md", "utf8").matchAll(/```json5\n(.*?)```/gs)];
  const channel = examples.flatMap(([, text = ""]) => JSON5.parse(text).channels).find((each) => each.id === id);
  return { ...channel, url: channel.url.replace(/^https:\/\/[^/]+/, origin) };
}

/** Replies that are hard on a limit: at it and just over it, in wide characters, and in ones that JSON escapes. */
export const repliesAround = (limit: number): string[] => [
  "a".repeat(limit),
  "b".repeat(limit + 1),
  "汉字👩‍👩‍👧 é".repeat(limit / 10),
  `<${'"\\\u0001'.repeat(limit / 2)}>`,
];
