import type { JSONSchema7, LanguageModelV3CallOptions, LanguageModelV3Message } from "@ai-sdk/provider";
import { notShown } from "../../lib/file-notes.ts";
import { checksum, type MarkedText } from "../../lib/text.ts";
import type { Turn } from "../../types/agent.ts";
import type { Tool } from "../../types/skill.ts";
import type { CallResult, Prompt, Step } from "../../types/step.ts";
import { CLOSE, defused, fence, OPEN } from "../prompt.ts";
import type { TurnFile } from "./files.ts";
import { headersIn } from "./header.ts";
import type { Provider } from "./provider.ts";

type Content = Extract<LanguageModelV3Message, { role: "assistant" }>["content"];

export interface Setting {
  provider: Provider;
  system: string;
  timeZone: string;
  /** The owner wrote the message, and may well write again within minutes. */
  isChat: boolean;
  /** The skills that could not be opened. */
  missing: string[];
  /** Shown before the message, and not kept in the history. */
  context: string;
  sources: string;
  files: TurnFile[];
  tools: Record<string, Tool>;
}

/** For servers that ignore the request to call no tool. */
const ANSWER_NOW = "\n\nNo more tools can be called. Write your reply now.";

const MAX_FILE_NOTES = 20;

const textMessage = (role: "user" | "assistant", text: string): LanguageModelV3Message => ({
  role,
  content: [{ type: "text", text }],
});
/** The message's text comes last, so that the model does not take anything of Rouse's for a part of it. */
const messageOf = (header: string, context: string[], text: MarkedText): string =>
  `${header}\n${[...context, fence(text).trim() || "(empty)"].filter(Boolean).join("\n\n")}`;
const resultText = (result?: CallResult): string => (result && fence(result.text)) || "(empty)";

export const markOf = ({ key }: Provider): string => checksum(key);

/** The prompt of the last step, if the same agent and model made it and its files are still available. */
export function lastPrompt(turn: Turn, { provider, files }: Setting, steps: Step[]): Prompt | undefined {
  const step = steps.findLast(({ told }) => told);
  const isWhole = step?.told?.files?.every((place) => fetchedIn(files).includes(place)) ?? true;
  return isWhole && step?.agent === turn.agent && step.provider === markOf(provider) ? step.told : undefined;
}

const fetchedIn = (files: TurnFile[]): number[] => files.flatMap((file, place) => ("data" in file ? place : []));

/** `shown` holds the indexes of the files that the model is given. */
export function newPrompt(
  turn: Turn,
  { provider, system, timeZone, missing, context, sources, tools, files }: Setting,
  steps: Step[],
  shown = fetchedIn(files),
): Prompt {
  const notes = files
    .flatMap((file, place) =>
      shown.includes(place)
        ? []
        : fence(notShown("reason" in file ? file.reason : "your model does not take it", file.name)),
    )
    .slice(0, MAX_FILE_NOTES);
  const headerOf = headersIn(timeZone);
  // Some APIs refuse an empty message, and some chat templates two in a row from one side.
  const earlier = turn.history().flatMap((entry): Prompt["opening"] => [
    { role: "user", text: messageOf(headerOf(entry), [], entry.prompt) },
    { role: "assistant", text: fence(entry.reply).trim() || "[SILENT]" },
  ]);
  const hints = missing.length ? [`These skills are out of order; say so if you need one: ${missing.join(", ")}`] : [];
  const header = headerOf({ askedAt: turn.askedAt, trigger: turn.handling.trigger }, hints);
  const hasReasoned = (step: Step): boolean =>
    step.provider === markOf(provider) && (step.content as Content).some(({ type }) => type === "reasoning");
  return {
    system,
    tools: Object.entries(tools).map(([name, { description, input }]) => ({ name, description, input })),
    opening: [...earlier, { role: "user", text: messageOf(header, [sources, context, ...notes], turn.prompt) }],
    isRewritten: steps.some(hasReasoned),
    files: shown.length > 0 ? shown : undefined,
  };
}

export function requestFor(
  { provider, files, isChat }: Setting,
  prompt: Prompt,
  steps: Step[],
  mustAnswer: boolean,
): LanguageModelV3CallOptions {
  const tools = prompt.tools.map(({ name, description, input }) => ({
    type: "function" as const,
    name,
    description,
    inputSchema: input as JSONSchema7,
    strict: provider.strictTools,
  }));
  return {
    prompt: [
      { role: "system", content: prompt.system },
      ...openingOf(prompt, files),
      ...steps.flatMap((step, place) => {
        const remark = mustAnswer && place === steps.length - 1 ? ANSWER_NOW : "";
        if (step.provider === markOf(provider)) return messagesOf(step, remark);
        return prompt.retells ? retold(step, remark) : messagesOf(neutral(step, place), remark);
      }),
    ],
    // The last step still lists the tools, since Claude refuses a list that changes within a turn.
    ...(tools.length > 0 && { tools, toolChoice: { type: mustAnswer ? "none" : "auto" } }),
    providerOptions: provider.options?.({
      isRewritten: prompt.isRewritten,
      isWorthCaching: isChat || tools.length > 0,
    }),
  };
}

/** A file is outside text, whoever sent it, so it stands within the fence. */
function openingOf({ opening, files: shown = [] }: Prompt, files: TurnFile[]): LanguageModelV3Message[] {
  const parts = files.flatMap((file, place) => {
    if (!("data" in file) || !shown.includes(place)) return [];
    const { mediaType, data, name = "" } = file;
    // Its own name could close the fence, or be one that the API refuses.
    const filename = `file-${place + 1}.${mediaType.split("/")[1]}`;
    return [
      { type: "text" as const, text: `\n${OPEN}${defused(name)}` },
      { type: "file" as const, mediaType, data, filename },
      { type: "text" as const, text: CLOSE },
    ];
  });
  return opening.map(({ role, text }, index) =>
    index < opening.length - 1
      ? textMessage(role, text)
      : { role: "user", content: [{ type: "text", text }, ...parts] },
  );
}

/** `remark` is Rouse's own, after the last result. */
function messagesOf({ content, calls }: Step, remark: string): LanguageModelV3Message[] {
  const results = calls.map(({ id, name, result }, index) => ({
    type: "tool-result" as const,
    toolCallId: id,
    toolName: name,
    output: {
      type: result?.isError ? ("error-text" as const) : ("text" as const),
      value: resultText(result) + (index === calls.length - 1 ? remark : ""),
    },
  }));
  return [
    { role: "assistant", content: content as Content },
    { role: "tool", content: results },
  ];
}

/** Another model's step, without its reasoning and signatures, and with ids of a form that every API takes. */
function neutral(step: Step, place: number): Step {
  const calls = step.calls.map((call, index) => ({ ...call, id: `call${place}${String(index).padStart(4, "0")}` }));
  const content: Content = [
    ...(step.text ? [{ type: "text" as const, text: step.text }] : []),
    ...calls.map(({ id, name, input = {} }) => ({ type: "tool-call" as const, toolCallId: id, toolName: name, input })),
  ];
  return { ...step, calls, content };
}

function retold({ text, calls }: Step, remark: string): LanguageModelV3Message[] {
  const made = calls.map(({ name, input = {} }) => `I called ${name} with ${JSON.stringify(input)}.`);
  const results = calls.map(({ name, result }) => `The result of ${name}: ${resultText(result)}`);
  return [
    textMessage("assistant", [text, ...made].join("\n").trim()),
    textMessage("user", results.join("\n\n") + remark),
  ];
}
