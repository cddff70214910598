import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CAN_BECOME } from "../../src/session/store/states.ts";

test("the manual's table of states is the one that the code follows", () => {
  const section = readFileSync("docs/reference/messages.md", "utf8").split("## States")[1].split("\n## ")[0];
  const rows = [...section.matchAll(/^\| `(\w+)` \|.*\|(.*)\|$/gm)];
  const documented = rows.map(([, state, next]) => [state, [...next.matchAll(/`(\w+)`/g)].map(([, name]) => name)]);
  expect(Object.fromEntries(documented)).toEqual(CAN_BECOME);
});
