import type { Part } from "../../durable/backup.ts";
import { RouseError } from "../../lib/errors.ts";
import { clip } from "../../lib/text.ts";
import type { Maker } from "../../types/orders.ts";
import { expireCache } from "./cache.ts";
import type { OrdersContext } from "./context.ts";

/** What the API and the skill can do with one kind of order. */
export interface OrderBook {
  list(): object[];
  /** Gives the order that `input` asks for, or throws why there can be none. */
  read(input: object, by?: Maker): object;
  preview(input: object, by?: Maker): Promise<object>;
  add(input: object, by?: Maker): Promise<object>;
  remove(id: string): object | Promise<object>;
}

export const invalid = (cause: string): RouseError => new RouseError("invalid_request", cause, { status: 400 });

/** The orders of one kind. They share a row, since all are read at each wake and rows read are billed. */
export class OrderList<Order extends { id: string }> {
  constructor(
    private readonly context: OrdersContext,
    private readonly noun: string,
    /** Those that fail this are deleted at the next change. */
    private readonly isKept: (order: Order, all: Order[]) => boolean = () => true,
  ) {}

  all(): Order[] {
    const all = this.context.store.get<Order[]>(`orders:${this.noun}`) ?? [];
    return all.filter((order) => this.isKept(order, all));
  }

  find(id: string): Order | undefined {
    return this.all().find((order) => order.id === id);
  }

  /** Replaces any that have their ids. */
  put(...orders: Order[]): void {
    if (orders.length === 0) return;
    this.#save([...this.all().filter(({ id }) => !orders.some((order) => order.id === id)), ...orders]);
  }

  remove(id: string): Order {
    const order = this.find(id);
    if (!order) throw new RouseError("not_found", `there is no ${this.noun} "${clip(id, 100)}"`, { status: 404 });
    this.#save(this.all().filter((each) => each.id !== id));
    return order;
  }

  /** Throws unless an order with this id can join `active`. */
  requireRoom(id: string, active: Order[], limit: number): void {
    if (active.some((order) => order.id === id))
      throw new RouseError("id_taken", `there is already a ${this.noun} "${id}"`, { status: 409 });
    if (active.length < limit) return;
    const cause = `there is no room for another ${this.noun}: the limit is ${limit}`;
    throw new RouseError("too_many", cause, { status: 409, fix: "remove one first" });
  }

  /** An imported order replaces a known one only if it `isNewer`. */
  part(isNewer: (given: Order, known: Order) => boolean = () => false): Part<Order> {
    return {
      next: ([after = ""] = []) => {
        const later = this.all().filter(({ id }) => id > String(after));
        const [data] = later.sort((a, b) => (a.id < b.id ? -1 : 1));
        return data && { key: [data.id], data };
      },
      take: (given) => {
        const known = this.find(given.id);
        if (known ? !isNewer(given, known) : !this.isKept(given, [])) return false;
        this.put(given);
        return true;
      },
    };
  }

  #save(orders: Order[]): void {
    this.context.store.set(`orders:${this.noun}`, orders.length > 0 ? orders : undefined);
    expireCache(this.context.app);
  }
}
