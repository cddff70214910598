import { decoderFor, isForm, mediaType } from "../../lib/content.ts";
import { RouseError } from "../../lib/errors.ts";
import { parseJson } from "../../lib/json.ts";
import { type Field, readForm, readMultipart } from "./form.ts";

const looksLikeJson = (text: string): boolean => /^\s*(\{\s*["}]|\[\s*([[\]{"]|-?[\d.]+\s*(,|\]\s*$)))/.test(text);

/** A body as data: JSON, a form's fields, or else its text. */
export async function parsePayload(headers: Headers, body: Uint8Array): Promise<unknown> {
  if (mediaType(headers) === "multipart/form-data") return fromFields(await readMultipart(headers, body));
  const decoder = decoderFor(headers.get("content-type"));
  const text = decoder.decode(body);
  if (/[/+]json$/.test(mediaType(headers))) return parseJson(text);
  // Scripts often send JSON under another type: `curl -d` calls it a form, and `fetch` plain text.
  if (looksLikeJson(text)) return isForm(headers) ? parseJson(text) : jsonOrText(text);
  return isForm(headers) && text.includes("=") ? fromFields(readForm(body, decoder)) : text;
}

export const parseQuery = (url: string): Promise<unknown> => fromFields([...new URL(url).searchParams]);

/** Text may only begin like JSON, as a log with one object a line does. */
function jsonOrText(text: string): unknown {
  try {
    return parseJson(text);
  } catch (error) {
    if (RouseError.from(error).code === "bad_json") return text;
    throw error;
  }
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
