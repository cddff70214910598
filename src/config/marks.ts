import * as z from "zod";
import type { Path } from "./issues.ts";
import type { Insertion } from "./secrets.ts";

/** Metadata on a schema's text, besides validation. A mark applies to everything inside the schema. */
export interface Marks {
  /** It may hold `${NAME}`. */
  isSetting?: boolean;
  /** The pieces of it that grant access. `key` is the last step of its path. */
  secretsIn?(value: string, key: PropertyKey | undefined): string[];
  /** The pieces of one of its `${NAME}`s that grant access, unless the config also has them as a plain setting. */
  secretsFrom?(insertion: Insertion): string[];
  /** Why a valid value is probably unintended. `rouse check` shows it as a warning. */
  doubtAbout?(value: string): string | undefined;
  /** It is the id of an entry in another list. */
  refersTo?: "agent" | "channel" | "skill";
}

const registry = z.registry<{ marks: Marks }>();
const marksOf = (schema: z.core.$ZodType): Marks | undefined => registry.get(schema)?.marks;

export function marked<Schema extends z.ZodType>(schema: Schema, marks: Marks): Schema {
  const copy = schema.clone();
  registry.add(copy as z.ZodType, { marks: { ...marksOf(schema), ...marks } });
  return copy;
}

/** A copy of `value`, with each text in it passed through `change`. What does not fit the schema stays as it is. */
export function mapTexts<Value>(
  schema: z.ZodType<Value>,
  value: Value,
  change: (text: string, marks: Marks, path: Path) => string,
): Value {
  function visit(schema: z.core.$ZodType | undefined, value: unknown, outer: Marks, path: Path): unknown {
    if (!schema || value === undefined || value === null) return value;
    const marks = { ...outer, ...marksOf(schema) };
    const { def } = (schema as z.core.$ZodTypes)._zod;
    const eachField = (schemaOf: (key: string) => z.core.$ZodType | undefined): object =>
      Object.fromEntries(
        Object.entries(value as object).map(([key, item]) => [key, visit(schemaOf(key), item, marks, [...path, key])]),
      );
    switch (def.type) {
      case "string":
        return typeof value === "string" ? change(value, marks, path) : value;
      case "optional":
      case "default":
        return visit(def.innerType, value, marks, path);
      case "pipe":
        return visit(def.in, value, marks, path);
      case "union":
        return visit(optionFor(value, def.options), value, marks, path);
      case "array":
        return Array.isArray(value)
          ? value.map((item, index) => visit(def.element, item, marks, [...path, index]))
          : value;
      case "object":
        return eachField((key) => (Object.hasOwn(def.shape, key) ? def.shape[key] : undefined));
      case "record":
        return eachField(() => def.valueType);
      // Any JSON.
      case "unknown":
        if (typeof value === "string") return change(value, marks, path);
        if (Array.isArray(value)) return value.map((item, index) => visit(schema, item, marks, [...path, index]));
        return typeof value === "object" ? eachField(() => schema) : value;
      default:
        return value;
    }
  }
  return visit(schema, value, {}, []) as Value;
}

/** Unions here are of objects that differ in `type`, or of one value and a list of them. */
const optionFor = (value: unknown, options: readonly z.core.$ZodType[]): z.core.$ZodType | undefined =>
  options.find((option) => {
    const { def } = (option as z.core.$ZodTypes)._zod;
    if (def.type === "object") return def.shape.type?._zod.values?.has((value as { type: string }).type);
    return (def.type === "array") === Array.isArray(value);
  });
