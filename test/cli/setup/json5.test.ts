import { JsonArrayNode, JsonObjectNode, JsonParser } from "@croct/json5-parser";
import fc from "fast-check";
import JSON5 from "json5";
import { expect, test } from "vitest";
import { removeItem, removeKey } from "../../../src/cli/setup/json5.ts";

const gaps = fc.array(fc.constantFrom("", " ", "\n  ", "\r\n\t", " // note\n", " /* note */ "), {
  minLength: 8,
  maxLength: 8,
});

/** Three members, with white space or a comment around each. */
const layout = (members, spaces, lastComma) =>
  members.map((member, at) => spaces[2 * at] + member + spaces[2 * at + 1]).join(",") + lastComma + spaces[7];

test("a removal keeps all other members and comments, however the file is laid out", () => {
  const property = fc.property(gaps, fc.constantFrom("", ","), fc.nat(2), (spaces, lastComma, index) => {
    const [keys, items] = [
      layout(["k0: 0", '"k1": 1', "k2: 2"], spaces, lastComma),
      layout([0, 1, 2], spaces, lastComma),
    ];
    const before = `{${keys}}`.replace("{", `{list: [${items}],`);
    const root = JsonParser.parse(before, JsonObjectNode);
    root.set("added", true);
    removeKey(root, `k${index}`);
    removeItem(root.get("list", JsonArrayNode), index);

    const kept = [0, 1, 2].filter((at) => at !== index);
    const after = root.toString();
    expect(JSON5.parse(after)).toEqual({
      list: kept,
      added: true,
      ...Object.fromEntries(kept.map((at) => [`k${at}`, at])),
    });
    expect(after.split("note")).toHaveLength(before.split("note").length);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
