import { fromBinary } from "../../lib/bytes.ts";
import { decoderFor, isForm, mediaType } from "../../lib/content.ts";
import { RouseError } from "../../lib/errors.ts";
import { parseJson } from "../../lib/json.ts";

type Field = [name: string, value: string | File];

const MAX_FIELDS = 10_000;

const looksLikeJson = (text: string): boolean => /^\s*(\{\s*["}]|\[\s*([[\]{"]|-?[\d.]+\s*(,|\]\s*$)))/.test(text);

/** A body as data: JSON, a form's fields, or else its text. */
export async function parsePayload(headers: Headers, body: Uint8Array): Promise<unknown> {
  if (mediaType(headers) === "multipart/form-data") return fromFields(await readMultipart(headers, body));
  const decoder = decoderFor(headers.get("content-type"));
  const text = decoder.decode(body);
  if (/[/+]json$/.test(mediaType(headers))) return parseJson(text);
  // Scripts often send JSON under another type: `curl -d` calls it a form, and `fetch` plain text.
  if (looksLikeJson(text)) return isForm(headers) ? parseJson(text) : jsonOrText(text);
  return isForm(headers) && text.includes("=") ? fromFields(readForm(text, decoder)) : text;
}

export const parseQuery = (url: string): Promise<unknown> => fromFields([...new URL(url).searchParams]);

/** URLSearchParams would read each escaped byte as UTF-8, whatever the charset. */
function readForm(text: string, decoder: TextDecoder): Field[] {
  checkCount(text.split("&", MAX_FIELDS + 1).length);
  if (decoder.encoding === "utf-8") return [...new URLSearchParams(text)];
  const decoded = (escaped: string): string => {
    const binary = unescape(escaped.replaceAll("+", " "));
    return /[^\0-\xff]/.test(binary) ? binary : decoder.decode(fromBinary(binary));
  };
  return text.split("&").flatMap((field): Field[] => {
    const [, name = "", value = ""] = /^([^=]*)=?(.*)$/s.exec(field) ?? [];
    return field ? [[decoded(name), decoded(value)]] : [];
  });
}

function checkCount(fields: number): void {
  if (fields <= MAX_FIELDS) return;
  throw new RouseError("too_many_fields", `the form has more than ${MAX_FIELDS} fields`, { status: 413 });
}

/** Text may only begin like JSON, as a log with one object a line does. */
function jsonOrText(text: string): unknown {
  try {
    return parseJson(text);
  } catch (error) {
    if (RouseError.from(error).code === "bad_json") return text;
    throw error;
  }
}

async function readMultipart(headers: Headers, body: Uint8Array): Promise<Field[]> {
  const [, boundary] = /boundary="?([^";]+)/i.exec(headers.get("content-type") ?? "") ?? [];
  checkCount(new TextDecoder().decode(body).split(`--${boundary}`, MAX_FIELDS + 3).length - 2);
  const type = { "content-type": headers.get("content-type") ?? "" };
  const form = await new Response(body as BodyInit, { headers: type }).formData().catch(() => {
    throw new RouseError("bad_form", "the body is not a valid multipart form", { status: 400 });
  });
  return [...form];
}

/** A repeated field gives a list, and a file its name. GitHub, Gitea and Slack wrap their JSON in `payload`. */
async function fromFields(form: Field[]): Promise<unknown> {
  const [, held = ""] = form.find(([name]) => name === "payload") ?? [];
  const wrapped = typeof held === "string" ? held : decoderFor(held.type).decode(await held.arrayBuffer());
  if (/^\s*[{[]/.test(wrapped)) return parseJson(wrapped);
  const fields = new Map<string, string[]>();
  for (const [name, value] of form) {
    const values = fields.get(name) ?? [];
    values.push(typeof value === "string" ? value : value.name);
    fields.set(name, values);
  }
  return Object.fromEntries([...fields].map(([name, values]) => [name, values.length > 1 ? values : values[0]]));
}
