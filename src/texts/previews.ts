import type { MutePreview, Preview } from "../types/orders.ts";
import { dollars } from "../types/usage.ts";
import { counted } from "./names.ts";

const spanOf = ({ days }: Preview): string => (days === 7 ? "Last week" : `In the last ${counted(days, "day")}`);

export function muteHeadline(preview: MutePreview): string {
  const { matched, total, savedUsd } = preview;
  if (total === 0) return `${spanOf(preview)} this trigger had no messages to try the rule on.`;
  const saving = savedUsd ? ` and saved about ${dollars(savedUsd)}` : "";
  return `${spanOf(preview)} this would have hidden ${matched} of ${counted(total, "message")}${saving}${endOf(preview)}`;
}

export const followUpHeadline = (preview: Preview): string =>
  `${spanOf(preview)} this would have matched ${preview.matched} of ${counted(preview.total, "arrival")}${endOf(preview)}`;

const endOf = ({ matched, examples }: Preview): string =>
  matched === 0 ? "." : matched > examples.length ? ", such as:" : ":";
