import { listen } from "../support/server.ts";

const KEY = "sk-transcription-0123456789";
const FORMATS = /\.(flac|mp3|mp4|m4a|ogg|wav|webm)$/;
const STARTS = { ogg: "OggS", mp4: "\0\0\0\x1cftyp", webm: "\x1a\x45\xdf\xa3" };

/** A recording in which `words` are said. It begins as its format does. */
export const speech = (words, format = "ogg") =>
  Buffer.concat([Buffer.from(STARTS[format], "latin1"), Buffer.from(`<said>${words}`)]);

const refuse = (status, message) => Response.json({ error: { message, type: "invalid_request_error" } }, { status });

/** OpenAI's transcription API. `setting` is the config's value for it. `script` holds functions that answer the next requests. */
export async function transcriptionStandIn() {
  const [uploads, script] = [[], []];
  const server = await listen(async (request) => {
    if (request.method !== "POST" || new URL(request.url).pathname !== "/v1/audio/transcriptions")
      return refuse(404, "Unknown request URL");
    const authorization = request.headers.get("authorization");
    if (authorization !== `Bearer ${KEY}`) return refuse(401, `Incorrect API key provided: ${authorization}`);
    const form = await request.formData();
    const file = form.get("file");
    if (form.get("model") !== "gpt-transcribe") return refuse(404, "The model does not exist");
    uploads.push(file.name);
    const answer = await script.shift()?.();
    if (answer) return answer;
    const [, text] = (await file.text()).split("<said>");
    if (!FORMATS.test(file.name) || text === undefined) return refuse(400, "Invalid file format.");
    return Response.json({ text });
  });
  return { uploads, script, setting: { baseUrl: `${server.url}/v1`, apiKey: KEY, model: "gpt-transcribe" } };
}
