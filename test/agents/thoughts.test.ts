import { expect, test } from "vitest";
import { beforeRawCall } from "../../src/agents/models/raw-calls.ts";
import { withoutThoughts } from "../../src/agents/models/thoughts.ts";

const TAGS = "think THINK Thinking thought thoughts reasoning reflection scratchpad seed:think mm:think think_deep";
const MARKS = [
  ...`${TAGS} inner_monologue thought_process chain-of-thought`.split(" ").map((name) => [`<${name}>`, `</${name}>`]),
  ['<think effort="low">', "</think >"],
  ["[THINK]", "[/THINK]"],
  ["◁think▷", "◁/think▷"],
  ["<|begin_of_thought|>", "<|end_of_thought|>"],
  ["<|START_THINKING|>", "<|END_THINKING|>"],
  ["<|channel>thought\n", "<channel|>"],
  ["<|channel|>analysis<|message|>", "<|end|>"],
];

test.each(MARKS)("what stands between %j and %j is left out", (opening, closing) => {
  expect(withoutThoughts(`${opening}An open \`\`\` fence${closing}\nHi`)).toEqual({ text: "Hi", isUnfinished: false });
});

test.each(MARKS)("a thought after %j that never ends is no reply", (opening) => {
  expect(withoutThoughts(`${opening}Let me see`)).toEqual({ text: "", isUnfinished: true });
});

test.each([
  "Let me see.</seed:think>Hi",
  "Let me see.[/THINK]Hi",
  "<think>a <reasoning>b</reasoning> c</think>Hi",
  "<think>a</think>\n<answer>\nHi\n</answer>",
  "<|START_THINKING|>a<|END_THINKING|><|START_RESPONSE|>Hi<|END_RESPONSE|>",
  "<|channel|>analysis<|message|>a<|end|><|start|>assistant<|channel|>final<|message|>Hi<|return|>",
])("the reply in %j is Hi", (whole) => {
  expect(withoutThoughts(whole).text).toBe("Hi");
});

test.each([
  "[Think](https://example.com) is the title.",
  "<reason>Sold out</reason>",
  "<thinkpad>X1</thinkpad>",
  "<think@example.com> wrote.",
  "Wrap it in a <reasoning> tag.",
  "Use `[THINK]` and `<seed:think>`.",
  "<answer>42</answer>",
])("%j holds no thought", (text) => {
  expect(withoutThoughts(text)).toEqual({ text, isUnfinished: false });
});

test.each([
  '<tool_call>\n{"name": "x"}\n</tool_call>',
  "<tool_call>x<arg_key>a</arg_key></tool_call>",
  '<minimax:tool_call>\n<invoke name="x">',
  '<function_calls>\n<invoke name="x">',
  '<function=x>{"a": 1}</function>',
  '[TOOL_CALLS][{"name": "x"}]',
  '<|python_tag|>{"name": "x"}',
  "<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>x",
  "<|tool_calls_section_begin|><|tool_call_begin|>x",
  "<|tool_call>call:x{}<tool_call|>",
  "<|channel|>commentary to=functions.x",
])("%j is a tool call", (call) => {
  expect(beforeRawCall(`Looking. ${call}`)).toBe("Looking.");
});

test.each(["Qwen writes a <tool_call> tag.", 'Like so:\n```\n<tool_call>{"name": "x"}\n```'])(
  "%j holds no tool call",
  (text) => {
    expect(beforeRawCall(text)).toBe(text);
  },
);
