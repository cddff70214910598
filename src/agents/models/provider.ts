import type { LanguageModelV3, SharedV3ProviderOptions } from "@ai-sdk/provider";
import * as z from "zod";
import type { AgentEntry } from "../kind.ts";
import type { Fields, Wire } from "./wire.ts";

interface RequestTraits {
  /** The history is shorter than it was when the model last reasoned. */
  isRewritten: boolean;
  /** The next request is likely to come soon and begin the same. Claude caches only if asked, and charges for that. */
  isWorthCaching: boolean;
}

export const CACHE = { cacheControl: { type: "ephemeral" } };

export interface Provider {
  /** Tells servers and models apart. */
  key: string;
  /** The API's address, under which the model's published price is found. */
  url: string;
  model: string;
  price?: AgentEntry["price"];
  parameters?: Fields;
  /** Loads the provider's package, and has it send through `wire`. */
  connect(wire: Wire): Promise<LanguageModelV3>;
  /** Options for the provider's package. */
  options?(traits: RequestTraits): SharedV3ProviderOptions;
  /** What to do about an answer that the package cannot read, if the cause is likely to be the agent's settings. */
  fixIfUnreadable?: string;
  /** Set where the API, unless told otherwise, makes a tool's optional inputs required. */
  strictTools?: false;
}

export const parametersField = z
  .record(z.string(), z.unknown())
  .optional()
  .describe("Fields added to each request, in the API's own spelling.");
