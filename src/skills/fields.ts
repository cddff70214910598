import { RouseError } from "../lib/errors.ts";
import { clip } from "../lib/text.ts";

/** Models fill the fields that they do not need with null or "". */
export const isBlank = (value: unknown): boolean => (value ?? "") === "";

/** A field that a tool would drop is refused, since the owner may be shown it and approve it. */
export function refuseOtherFields(input: object, known: string[]): void {
  const [other] = Object.entries(input).find(([name, value]) => !known.includes(name) && !isBlank(value)) ?? [];
  if (other === undefined) return;
  throw new RouseError("unknown_field", `there is no field "${clip(other, 64)}"; there are ${known.join(", ")}`);
}
