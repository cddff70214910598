import { RouseError } from "../../lib/errors.ts";
import { isBlank, refuseOtherFields } from "../fields.ts";

export type Input = Record<string, unknown>;

/** A tool's fields are all text. Each has its description. */
export type Fields = Record<string, string>;

export const TRIGGER = "A trigger's key from triggers_list, such as webhook:alerts";
export const TIME = 'A duration such as "2h" or "3d", or a local time as 2031-03-01T17:00';
export const CEL = `A CEL expression over the fields that triggers_list shows, such as payload.env == "staging". \
Put has() around a field that only some arrivals have`;

export const schemaOf = (fields: Fields, required: string[] = []): object => ({
  type: "object",
  properties: Object.fromEntries(
    Object.entries(fields).map(([name, description]) => [name, { type: "string", description }]),
  ),
  required,
  additionalProperties: false,
});

/** The fields that the model has filled in. Throws for one that the tool does not have. */
export function given(input: Input, fields: Fields): Record<string, string> {
  refuseOtherFields(input, Object.keys(fields));
  const filled = Object.entries(input).filter(([, value]) => !isBlank(value));
  const [notText] = filled.find(([, value]) => typeof value !== "string") ?? [];
  if (notText) throw new RouseError("invalid_input", `${notText}: must be text in quotes`);
  return Object.fromEntries(filled) as Record<string, string>;
}
