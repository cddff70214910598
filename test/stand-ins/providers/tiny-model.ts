// A tiny language model for a real llama-server to run. Its weights hold a few scripts.

const WIDTH = 64;
const END = "<|im_end|>";
const CALL = ["<tool_call>", '\n{"name": "cron_list", "arguments": {}}\n', "</tool_call>", END];

/** Each phrase is one token, which predicts the next. The last script whose cue is anywhere in the prompt is said. */
const SCRIPTS = [
  { says: ["Hello,", " Ada.", END] },
  { cue: "PONDER", says: ["<think>", "private reasoning", "</think>", "Pondered.", END] },
  { cue: "RAMBLE", says: ["on and ", "on and "] },
  { cue: "LOOK", says: CALL },
  { cue: "<tool_response>", says: ["No jobs.", END] },
  { cue: "INSIST", says: CALL },
];

const TEMPLATE = [
  "{% if tools %}<|im_start|>system\nYour tools:\n<tools>\n{% for tool in tools %}{{ tool | tojson }}\n{% endfor %}",
  '</tools>\nCall one as <tool_call>\n{"name": NAME, "arguments": OBJECT}\n</tool_call><|im_end|>\n{% endif %}',
  "{% for message in messages %}<|im_start|>{{ message.role }}\n",
  "{% if message.role == 'tool' %}<tool_response>{{ message.content }}</tool_response>",
  "{% elif message.content %}{{ message.content }}{% endif %}",
  "{% if message.tool_calls %}{% for call in message.tool_calls %}",
  '<tool_call>\n{"name": "{{ call.function.name }}", "arguments": {{ call.function.arguments | tojson }}}\n</tool_call>',
  "{% endfor %}{% endif %}<|im_end|>\n{% endfor %}",
  "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}",
].join("");

const TYPES = { normal: 1, unknown: 2, control: 3, phrase: 4, byte: 6 };
const PHRASES = [...new Set(SCRIPTS.flatMap(({ cue = [], says }) => says.concat(cue)))].filter((text) => text !== END);
const VOCABULARY = [
  ["<unk>", TYPES.unknown],
  ["<|im_start|>", TYPES.control],
  [END, TYPES.control],
  ["▁", TYPES.normal],
  ...Array.from({ length: 256 }, (_, byte) => [`<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`, TYPES.byte]),
  ...PHRASES.map((text) => [text, TYPES.phrase]),
];
const idOf = (text) => VOCABULARY.findIndex(([token]) => token === text);

// The dimensions: one for each phrase, one for each script, one for all other tokens, and one that is always set.
const dimensionOf = (text) => (PHRASES.includes(text) ? PHRASES.indexOf(text) : WIDTH - 2);
const flagOf = (script) => PHRASES.length + script;
/** Position encoding hardly turns the last dimension, so attention there finds a cue at any distance. */
const ALWAYS = WIDTH - 1;

/** `cells` are `[row, column, value]`, and the rest is zero. */
function matrix(rows, cells = []) {
  const values = new Float32Array(rows * WIDTH);
  for (const [row, column, value] of cells) values[row * WIDTH + column] = value;
  return { shape: [WIDTH, rows], values };
}

function tensors() {
  const ones = { shape: [WIDTH], values: new Float32Array(WIDTH).fill(1) };
  const forCues = (cell) =>
    matrix(
      WIDTH,
      SCRIPTS.flatMap(({ cue }, script) => (cue ? [cell(dimensionOf(cue), script)] : [])),
    );
  const embeddings = VOCABULARY.flatMap(([text], id) => [dimensionOf(text), ALWAYS].map((at) => [id, at, 1]));
  // Going on with a script outweighs starting the cued one, which outweighs starting the first.
  const predictions = SCRIPTS.flatMap(({ cue, says }, script) => [
    cue ? [idOf(says[0]), flagOf(script), 20] : [idOf(says[0]), ALWAYS, 10],
    ...says.slice(1).map((next, at) => [idOf(next), dimensionOf(says[at]), 50]),
  ]);
  return {
    token_embd: matrix(VOCABULARY.length, embeddings),
    "blk.0.attn_norm": ones,
    "blk.0.attn_q": matrix(WIDTH, [[ALWAYS, ALWAYS, 5]]),
    "blk.0.attn_k": forCues((cue, script) => [ALWAYS, cue, script]),
    "blk.0.attn_v": forCues((cue, script) => [script, cue, 1]),
    "blk.0.attn_output": forCues((_, script) => [flagOf(script), script, Math.sqrt(2 / WIDTH)]),
    "blk.0.ffn_norm": ones,
    "blk.0.ffn_gate": matrix(WIDTH),
    "blk.0.ffn_up": matrix(WIDTH),
    "blk.0.ffn_down": matrix(WIDTH),
    output_norm: ones,
    output: matrix(VOCABULARY.length, predictions),
  };
}

const bytesOf = (array) => Buffer.from(array.buffer);
const u32 = (value) => bytesOf(Uint32Array.of(value));
const u64 = (value) => bytesOf(BigUint64Array.of(BigInt(value)));
const string = (text) => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);
/** GGUF's number for each type of value, and its encoding. */
const VALUES = {
  u32: [4, u32],
  i32: [5, u32],
  f32: [6, (value) => bytesOf(Float32Array.of(value))],
  bool: [7, (value) => Buffer.of(Number(value))],
  string: [8, string],
};
const ARRAY = 9;

function field([key, type, value]) {
  const [number, encode] = VALUES[type];
  const encoded = Array.isArray(value)
    ? [u32(ARRAY), u32(number), u64(value.length), ...value.map(encode)]
    : [u32(number), encode(value)];
  return [string(key), ...encoded];
}

const FIELDS = [
  ["general.architecture", "string", "llama"],
  ["llama.context_length", "u32", 65_536],
  ["llama.embedding_length", "u32", WIDTH],
  ["llama.feed_forward_length", "u32", WIDTH],
  ["llama.block_count", "u32", 1],
  ["llama.attention.head_count", "u32", 1],
  ["llama.attention.layer_norm_rms_epsilon", "f32", 1e-6],
  ["llama.rope.freq_base", "f32", 1e12],
  ["tokenizer.ggml.model", "string", "llama"],
  ["tokenizer.ggml.tokens", "string", VOCABULARY.map(([text]) => text)],
  ["tokenizer.ggml.token_type", "i32", VOCABULARY.map(([, type]) => type)],
  ["tokenizer.ggml.eos_token_id", "u32", idOf(END)],
  ["tokenizer.ggml.add_bos_token", "bool", false],
  ["tokenizer.ggml.add_space_prefix", "bool", false],
  ["tokenizer.chat_template", "string", TEMPLATE],
];

/** The model as a GGUF file of version 3. Any text but its phrases takes a token for each byte. */
export function tinyModel() {
  const all = Object.entries(tensors());
  let offset = 0;
  const index = all.flatMap(([name, { shape, values }]) => {
    const entry = [string(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(0), u64(offset)];
    offset += values.byteLength;
    return entry;
  });
  const counts = [u64(all.length), u64(FIELDS.length)];
  const head = Buffer.concat([Buffer.from("GGUF"), u32(3), ...counts, ...FIELDS.flatMap(field), ...index]);
  const padded = Buffer.concat([head], Math.ceil(head.length / 32) * 32);
  return Buffer.concat([padded, ...all.map(([, { values }]) => bytesOf(values))]);
}
