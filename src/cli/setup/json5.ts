import {
  type JsonArrayNode,
  type JsonNode,
  type JsonObjectNode,
  JsonParser,
  JsonTokenNode,
  type JsonValueNode,
} from "@croct/json5-parser";

/** A value that is written on one line, as the manual's examples are. */
export function inline(value: object): JsonValueNode {
  const write = (inner: unknown): string => {
    if (Array.isArray(inner)) return `[${inner.map(write).join(", ")}]`;
    if (typeof inner !== "object" || !inner) return JSON.stringify(inner);
    const fields = Object.entries(inner).map(([key, each]) => `${key}: ${write(each)}`);
    return `{ ${fields.join(", ")} }`;
  };
  return JsonParser.parse(write(value));
}

export function removeKey(object: JsonObjectNode, name: string): void {
  removeText(
    object.children,
    object.properties.find(({ key }) => key.toJSON() === name),
  );
  object.delete(name);
}

export function removeItem(array: JsonArrayNode, index: number): void {
  removeText(array.children, array.get(index));
  array.delete(index);
}

const isToken = (node: JsonNode | undefined, text: RegExp): boolean =>
  node instanceof JsonTokenNode && text.test(node.value);

/** Takes out a member and its comma. Left to itself, the library drops nearby comments and can repeat a neighbour. */
function removeText(children: JsonNode[], member: JsonNode | undefined): void {
  const at = member ? children.indexOf(member) : -1;
  if (at < 0) return;
  const isComma = (node: JsonNode): boolean => isToken(node, /^,$/);
  const next = children.findIndex((node, index) => index > at && isComma(node));
  const comma = next >= 0 ? next : children.findLastIndex(isComma);
  if (comma >= 0) children.splice(comma, 1);

  const place = children.indexOf(member as JsonNode);
  let start = place;
  while (isToken(children[start - 1], /^[ \t]+$/)) start--;
  // A line that would be empty goes too.
  if (isToken(children[start - 1], /^\r?\n$/) && isToken(children[place + 1], /^\r?\n$/)) start--;
  children.splice(start, place + 1 - start);
}
