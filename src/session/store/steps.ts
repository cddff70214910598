import { groupBy } from "../../lib/groups.ts";
import { clip } from "../../lib/text.ts";
import type { Store } from "../../platform/store.ts";
import type { Call, Prompt, PromptView, Step, StepView } from "../../types/step.ts";
import { piecesOf } from "./overflow.ts";

/** The steps of a session's turns, by message. A step is one row, unless it is too large for that. */
export class Steps {
  constructor(private readonly store: Store) {}

  of(id: string): Step[] {
    const query = "SELECT place, json FROM steps WHERE id = ? ORDER BY place, piece";
    const places = groupBy(this.store.all<{ place: number; json: string }>(query, id), ({ place }) => String(place));
    return [...places.values()].map((pieces) => JSON.parse(pieces.map(({ json }) => json).join("")));
  }

  save(id: string, place: number, step: Step): void {
    const pieces = piecesOf(JSON.stringify(step));
    this.store.transaction(() => {
      for (const [piece, [, json]] of pieces.entries())
        this.store.run(
          "INSERT INTO steps VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET json = ?4",
          id,
          place,
          piece,
          json,
        );
      this.store.run("DELETE FROM steps WHERE id = ? AND place = ? AND piece >= ?", id, place, pieces.length);
    });
  }

  /** The last step's calls that have no result yet. */
  openCalls(id: string): Call[] {
    return (
      this.of(id)
        .at(-1)
        ?.calls.filter(({ result }) => !result) ?? []
    );
  }

  /** Updates the stored calls of a step, by default the last step. */
  change(id: string, change: (calls: Call[], step: Step) => void, place?: number): void {
    const steps = this.of(id);
    const at = place ?? steps.length - 1;
    const step = steps[at];
    if (!step) return;
    change(step.calls, step);
    this.save(id, at, step);
  }
}

/** `limit` cuts each of its two texts. */
export const promptView = ({ system, tools, opening }: Prompt, limit = Infinity): PromptView => ({
  system: clip(system, limit),
  tools: tools.map(({ name }) => name),
  earlierTurns: (opening.length - 1) / 2,
  text: clip(opening.at(-1)?.text ?? "", limit),
});

export const stepView = ({ at, agent, model, tokens, costUsd, text, told, calls }: Step): StepView => ({
  at,
  agent,
  model: model ?? null,
  tokens,
  costUsd,
  told: told ? promptView(told) : null,
  text,
  calls: calls.map(({ name, input, result, startedAt, approval }) => ({
    tool: name,
    input: input ?? null,
    result: result?.text.text ?? null,
    isError: result?.isError ?? false,
    startedAt: startedAt ?? null,
    approval: approval ?? null,
  })),
});
