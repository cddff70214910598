import type { Description } from "../types/skill.ts";

/** A call that needs the owner's approval: its place in the last step, and the input that is to be shown and run. */
export interface Ask {
  index: number;
  /** The id to give the request, if it already has one. */
  id?: string;
  input: object;
  description?: Description;
  /** What the owner should know before they decide. */
  note?: string;
}

/** Ends an attempt that has not failed. The turn goes on later from its last step, once its `asks` are decided. */
export class Suspension extends Error {
  constructor(readonly asks: Ask[] = []) {
    super("the turn has to wait");
  }
}
