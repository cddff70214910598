import { isForm, mediaType, parseJson } from "../../lib/body.ts";
import { RouseError } from "../../lib/errors.ts";

const looksLikeJson = (text: string): boolean => /^\s*(\{\s*["}]|\[\s*([[\]{"]|-?[\d.]+\s*(,|\]\s*$)))/.test(text);

/** A body as data: JSON, a form's fields, or else its text. */
export async function parsePayload(headers: Headers, body: Uint8Array): Promise<unknown> {
  if (mediaType(headers) === "multipart/form-data") return fromFields(await readMultipart(headers, body));
  const text = new TextDecoder().decode(body);
  if (/[/+]json$/.test(mediaType(headers))) return parseJson(text);
  // Scripts often send JSON under another type: `curl -d` calls it a form, and `fetch` plain text.
  if (looksLikeJson(text)) return isForm(headers) ? parseJson(text) : jsonOrText(text);
  return isForm(headers) && text.includes("=") ? fromFields(new URLSearchParams(text)) : text;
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

function readMultipart(headers: Headers, body: Uint8Array): Promise<FormData> {
  return new Response(body as BodyInit, { headers }).formData().catch(() => {
    throw new RouseError("bad_form", "the body is not a valid multipart form", { status: 400 });
  });
}

/** A repeated field gives a list, and a file its name. GitHub, Gitea and Slack wrap their JSON in `payload`. */
function fromFields(form: FormData | URLSearchParams): unknown {
  const wrapped = form.get("payload");
  if (typeof wrapped === "string" && /^\s*[{[]/.test(wrapped)) return parseJson(wrapped);
  const fields = new Map<string, string[]>();
  for (const [name, value] of form) {
    const values = fields.get(name) ?? [];
    values.push(typeof value === "string" ? value : value.name);
    fields.set(name, values);
  }
  return Object.fromEntries([...fields].map(([name, values]) => [name, values.length > 1 ? values : values[0]]));
}
