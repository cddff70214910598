// A provider refuses a whole request over one tool's schema, and each refuses different things. So a model gets only
// the structure that all of them take. Other keywords, such as `pattern`, go into the description.
import { RouseError } from "../../lib/errors.ts";
import { valueAt } from "../../lib/paths.ts";

export interface Schema {
  type?: string;
  description?: string;
  enum?: string[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | true;
  items?: Schema;
  anyOf?: Schema[];
}

type Source = Record<string, unknown>;

const TYPES = ["string", "number", "integer", "boolean", "object", "array", "null"];
/** Keywords that say nothing about which values are right, and those that become structure. */
const UNDESCRIBED =
  /^(\$.*|x-.*|definitions|title|description|type|const|enum|properties|required|additionalProperties|items|prefixItems|(all|any|one)Of|nullable)$/;
/** Providers refuse a list that does not say what it holds. */
const ANY_ITEM: Schema = { anyOf: ["string", "number", "boolean", "object"].map((type) => ({ type })) };

/** Inlined references can multiply a schema. One that is too large is tried again with fewer levels. */
const DEPTHS = [12, 6, 3];
const MAX_NODES = 1000;
const MAX_LENGTH = 60_000;
const MAX_ENUM = 200;

const isObject = (value: unknown): value is Source => typeof value === "object" && !!value && !Array.isArray(value);
const objectOf = (value: unknown): Source => (isObject(value) ? value : {});
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const distinct = <Item>(items: Item[]): Item[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];

function unionOf(options: Schema[]): Schema {
  const anyOf = distinct(options.flatMap((option) => (option.description ? option : (option.anyOf ?? option))));
  return anyOf.length > 1 ? { anyOf } : (anyOf[0] ?? {});
}

/** Merges two schemas that must both hold. If both have a keyword, the second wins. */
const merge = (first: Source, second: Source): Source => ({
  ...first,
  ...second,
  ...(Boolean(first.properties && second.properties) && {
    properties: { ...objectOf(first.properties), ...objectOf(second.properties) },
  }),
  required: [...listOf(first.required), ...listOf(second.required)],
});

class Converter {
  nodes = 0;

  constructor(private readonly root: unknown) {}

  /** `open` has the references that lead here, so that a recursive one ends. */
  convert(value: unknown, depth: number, open: string[] = []): Schema {
    const followed = [...open];
    const source = this.#inline(value, open, followed);
    const options = [...listOf(source.anyOf), ...listOf(source.oneOf)];
    const { anyOf, oneOf, description, ...shared } = source;
    const converted =
      options.length > 0 && depth > 0
        ? unionOf(options.map((option) => this.convert({ allOf: [structureOf(shared), option] }, depth - 1, followed)))
        : unionOf(typesOf(source).map((type) => this.#ofType(type, source, depth, followed)));
    const text = [describe(source, converted), converted.description].filter(Boolean).join(" ");
    return { ...converted, ...(text && { description: text }) };
  }

  /** Resolves `$ref` and `allOf`. A reference that leads nowhere allows any value. */
  #inline(value: unknown, open: string[], followed: string[]): Source {
    if (++this.nodes > MAX_NODES) return {};
    const { $ref, allOf, ...own } = objectOf(value);
    const parts = listOf(allOf).map((part) => this.#inline(part, open, followed));
    if (typeof $ref === "string") {
      const target = objectOf(pointedAt(this.root, $ref));
      followed.push($ref);
      parts.unshift(open.includes($ref) ? { type: target.type } : this.#inline(target, [...open, $ref], followed));
    }
    return [...parts, own].reduce(merge);
  }

  #ofType(type: string, source: Source, depth: number, open: string[]): Schema {
    const inner = (value: unknown): Schema => (depth > 0 ? this.convert(value, depth - 1, open) : {});
    if (type === "array") {
      const items = unionOf([...listOf(source.prefixItems), source.items].flat().filter(isObject).map(inner));
      return { type, items: items.type || items.anyOf ? items : { ...items, ...ANY_ITEM } };
    }
    if (type === "object") {
      const entries = Object.entries(objectOf(source.properties)).filter(([, value]) => depth > 0 && value !== false);
      const properties = Object.fromEntries(entries.map(([name, value]) => [name, inner(value)]));
      const required = Object.keys(properties).filter((name) => listOf(source.required).includes(name));
      const others = source.additionalProperties;
      return {
        type,
        properties,
        ...(required.length > 0 && { required }),
        ...(Boolean(others) && { additionalProperties: isObject(others) ? inner(others) : true }),
      };
    }
    const words = valuesOf(source).filter((value) => typeof value === "string");
    const isEnum = type === "string" && words.length > 0 && words.length <= MAX_ENUM && !words.includes("");
    return { type, ...(isEnum && { enum: distinct(words) }) };
  }
}

function pointedAt(root: unknown, reference: string): unknown {
  const [address, ...steps] = reference.split("/");
  const unescaped = (step: string): string => decodeURIComponent(step).replaceAll("~1", "/").replaceAll("~0", "~");
  return address === "#" ? valueAt(root, steps.map(unescaped)) : undefined;
}

const valuesOf = (source: Source): unknown[] => ("const" in source ? [source.const] : listOf(source.enum));

function typesOf(source: Source): string[] {
  const named = [source.type].flat().map((type) => String(type).toLowerCase());
  const types = TYPES.filter((type) => source.type && named.includes(type));
  if (types.length > 0) return source.nullable === true ? [...types, "null"] : types;
  if (source.properties) return ["object"];
  if (source.items || source.prefixItems) return ["array"];
  return distinct(
    valuesOf(source).map((value) => (value === null ? "null" : Array.isArray(value) ? "array" : typeof value)),
  );
}

const structureOf = (source: Source): Source =>
  Object.fromEntries(Object.entries(source).filter(([keyword]) => UNDESCRIBED.test(keyword)));

function describe(source: Source, converted: Schema): string {
  const rules = Object.entries(source).filter(([keyword]) => !UNDESCRIBED.test(keyword));
  const values = valuesOf(source);
  if (values.length > 0 && converted.enum?.length !== values.length) rules.push(["enum", values]);
  const text = source.description ?? source.title;
  return [typeof text === "string" && text, rules.length > 0 && JSON.stringify(Object.fromEntries(rules))]
    .filter(Boolean)
    .join(" ");
}

const optionsOf = (schema: Schema): Schema[] => schema.anyOf?.flatMap(optionsOf) ?? [schema];

/** The top must be one object. Of a union it gets every field, and requires those that each option requires. */
function asOneObject({ description, ...schema }: Schema): Schema {
  const options = optionsOf(schema).filter(({ type = "object" }) => type === "object");
  if (options.length === 0) throw new RouseError("bad_schema", "its input is not an object");
  const names = distinct(options.flatMap(({ properties = {} }) => Object.keys(properties)));
  const fieldOf = (name: string): Schema =>
    unionOf(options.flatMap(({ properties }) => (valueAt(properties, [name]) as Schema | undefined) ?? []));
  const shapes = distinct(options.map(({ required = [] }) => required));
  const choice = shapes.length > 1 && `Give one of these sets of fields: ${JSON.stringify(shapes)}`;
  const text = [description, choice].filter(Boolean).join(" ");
  return {
    ...options[0],
    type: "object",
    description: text || undefined,
    properties: Object.fromEntries(names.map((name) => [name, fieldOf(name)])),
    required: names.filter((name) => shapes.every((required) => required.includes(name))),
  };
}

/** A schema that every provider takes. The server still checks each call against its own. */
export function portableSchema(original: unknown): Schema {
  for (const depth of DEPTHS) {
    const converter = new Converter(original);
    const schema = converter.convert(original, depth);
    if (converter.nodes <= MAX_NODES && JSON.stringify(schema).length <= MAX_LENGTH) return asOneObject(schema);
  }
  throw new RouseError("bad_schema", "its input schema is too large");
}
