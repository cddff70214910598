import type { MarkedText } from "../lib/text.ts";
import type { App } from "../types/app.ts";
import type { BusEvent } from "../types/event.ts";
import type { FileRef } from "../types/file.ts";
import type { Handling, InboundMessage, Rights } from "../types/message.ts";
import type { Route } from "../types/route.ts";
import type { SubjectStatus } from "../types/status.ts";
import type { Rule, TriggerEntry, TriggerTraits } from "../types/trigger.ts";
import type { Verdict } from "./filter.ts";
import type { Poll } from "./poll/types.ts";
import type { Rendered } from "./template.ts";

/** Something that a trigger received. It is plain data. */
export interface Arrival {
  /** Derived from the event, so that a duplicate has the same id. It is the suffix of the message's id. */
  id: string;
  /** When it arrived, in ISO 8601. Filters see it as `now`. */
  timestamp: string;
  /** What templates and filters see, under the roots that the kind's schema names. */
  scope: object;
  /** Kept with the message. */
  raw: object;
  /** The size of the payload as it was received, if that is known. */
  bytes?: number;
  /** Its sender showed that it has the trigger's secret. */
  isProven?: boolean;
  /** The arrival stands for many items. Templates are written for one, so the default text is used. */
  isFolded?: boolean;
  /** What the message inherits from whatever led to it. */
  handling?: Pick<
    Handling,
    | "chain"
    | "replaces"
    | "skipIfDisabled"
    | "madeBy"
    | "inFile"
    | "isReminder"
    | "isAskedFor"
    | "history"
    | "include"
    | "timezone"
    | "warnings"
    | keyof Rights
  >;
}

/** How a kind's arrivals become messages. Its functions are pure, so `decide` is too. */
export interface Admission<Trigger extends TriggerEntry = TriggerEntry, Incoming extends Arrival = Arrival>
  extends Omit<TriggerTraits<Trigger>, "poll"> {
  /** The message when there is no `messageTemplate`. */
  defaultText(entry: Trigger, arrival: Incoming): Rendered;
  /** The kind's own filter, ahead of `when` and the rules. */
  screen?(entry: Trigger, arrival: Incoming): Verdict;
  /** Whether the conditions that the kind adds to a rule hold. */
  fits?(rule: Rule, arrival: Incoming): boolean;
  /** What a `when` sees, if that is less than the arrival's scope. */
  filterScope?(arrival: Incoming): object;
  /** Whether it is nothing new, such as the owner's own mail. It then meets no follow-up. */
  isEcho?(arrival: Incoming): boolean;
  /** Names data that the message's text needs but the arrival lacks, because it is fetched only on demand. */
  lacks?(entry: Trigger, arrival: Incoming, rule?: Rule): string | undefined;
  /** The files that came with it. Its `notes` name them, after any template's text. */
  enclosures?(entry: Trigger, arrival: Incoming): { notes: MarkedText[]; files: FileRef[] } | undefined;
  /** What limits the message's turn. */
  handling?(entry: Trigger, arrival: Incoming): Pick<Handling, "accounts" | "mail">;
  /** Overrides the id `<name>:<entry>:<arrival>` and the channel `internal:<name>`. */
  label?(arrival: Incoming): Pick<InboundMessage, "id" | "channel">;
  /** Check KV for duplicates first, since this kind's senders resend. */
  edgeCache?: boolean;
}

/** A row of status and the dashboard. Its state and last result are added for it. */
export type TriggerRow = Pick<TriggerEntry, "id" | "name" | "enabled" | "off"> &
  Pick<SubjectStatus, "detail" | "nextRun">;

/** One kind of trigger. It receives arrivals in one or more of the optional ways. */
export interface TriggerKind<Trigger extends TriggerEntry = TriggerEntry, Incoming extends Arrival = Arrival>
  extends Admission<Trigger, Incoming> {
  status(entries: Trigger[], app: App): TriggerRow[] | Promise<TriggerRow[]>;
  routes?: Route[];
  poll?: Poll<Trigger, Incoming>;
  /** Turns a bus event into an arrival, if it concerns this entry. */
  hear?(entry: Trigger, event: BusEvent): Incoming | undefined;
  /** Fetches what a stored arrival `lacks`, for its replay. */
  complete?(entry: Trigger, arrival: Incoming): Promise<Incoming>;
  /** For `rouse doctor`: reaches the source, or throws why it cannot. It stores nothing, and admits nothing. */
  examine?(entry: Trigger, app: App): Promise<unknown>;
  /** The secrets that its senders authenticate with. */
  secretsOf?(entry: Trigger): string[];
  /** For a kind that polls by itself: reads its source up to the present, or throws. */
  catchUp?(entry: Trigger, app: App): Promise<void>;
  /** Called each minute, for a kind that has objects of its own. */
  tick?(entries: Trigger[], app: App): Promise<void>[];
}
