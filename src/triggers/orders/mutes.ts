import * as field from "../../config/fields.ts";
import { validate } from "../../config/issues.ts";
import { DAY, iso } from "../../lib/time.ts";
import type { MutePreview, MuteView } from "../../types/orders.ts";
import type { OrdersContext } from "./context.ts";
import { checkWhen, futureTime, MAX_WHEN, newId, triggerNamed } from "./input.ts";
import type { OrderBook } from "./list.ts";
import { OrderList } from "./list.ts";
import { previewMute } from "./preview.ts";

const MAX_MUTES = 200;

const schema = field.object({
  id: field.id.optional(),
  trigger: field.text,
  when: field.text.max(MAX_WHEN).optional(),
  until: field.text.optional(),
});

const lastsPast = ({ until }: MuteView, time: number): boolean => until === undefined || Date.parse(until) > time;

export class Mutes implements OrderBook {
  /** An expired mute is kept for a day, for the messages that arrived in its time and are not tested yet. */
  readonly stored: OrderList<MuteView>;

  constructor(private readonly context: OrdersContext) {
    this.stored = new OrderList(context, "mute", (mute) => lastsPast(mute, Date.now() - DAY));
  }

  list(): MuteView[] {
    return this.stored.all().filter((mute) => lastsPast(mute, Date.now()));
  }

  read(input: object): MuteView {
    const { id = newId("mute"), trigger, when, until } = validate(schema, input);
    const named = triggerNamed(trigger, this.context.triggers());
    if (when !== undefined) checkWhen(when, named);
    this.stored.requireRoom(id, this.list(), MAX_MUTES);
    const end = until && futureTime("until", until, this.context.app.config.timezone);
    return { id, trigger, when, until: end, createdAt: iso(Date.now()) };
  }

  preview(input: object): Promise<MutePreview> {
    const { trigger, when } = this.read(input);
    return previewMute(this.context, triggerNamed(trigger, this.context.triggers()), when);
  }

  async add(input: object): Promise<MuteView & { preview: MutePreview }> {
    const preview = await this.preview(input);
    // Its id may have been taken during the preview.
    const mute = this.read(input);
    this.stored.put(mute);
    return { ...mute, preview };
  }

  remove(id: string): MuteView {
    return this.stored.remove(id);
  }
}
