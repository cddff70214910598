import { APICallError, type TranscriptionModelV3 } from "@ai-sdk/provider";
import { NoTranscriptGeneratedError, experimental_transcribe as transcribe } from "ai";
import type { WorkersAISettings } from "workers-ai-provider";
import type { Transcription } from "../../config/transcription.ts";
import { open } from "../../lib/client.ts";
import { RouseError } from "../../lib/errors.ts";
import type { App } from "../../types/app.ts";
import { failureOf } from "../failures.ts";

const WORKERS_AI_MODEL = "@cf/openai/whisper-large-v3-turbo";

/** Makes one request. The text is empty if the recording has no speech. */
export async function speechIn(
  app: App,
  setting: Transcription,
  audio: Uint8Array,
  abortSignal: AbortSignal,
): Promise<string> {
  const model = await modelOf(app, setting);
  try {
    return (await transcribe({ model, audio, abortSignal, maxRetries: 0 })).text.trim();
  } catch (error) {
    if (NoTranscriptGeneratedError.isInstance(error)) return "";
    if (!APICallError.isInstance(error)) throw error;
    const { statusCode: status, responseBody, responseHeaders, message } = error;
    if (status === 200) throw new RouseError("bad_answer", "its answer holds no transcript", { kind: "refused" });
    throw failureOf({ status, text: responseBody ?? message, headers: new Headers(responseHeaders) });
  }
}

async function modelOf(app: App, setting: Transcription): Promise<TranscriptionModelV3> {
  if (setting.type === "workers-ai") {
    const binding = app.platform.env.AI;
    if (!binding) throw new RouseError("no_ai_binding", "this Worker has no Workers AI binding", { kind: "setup" });
    const { createWorkersAI } = await import("workers-ai-provider");
    return createWorkersAI({ binding } as WorkersAISettings).transcription(setting.model ?? WORKERS_AI_MODEL);
  }
  // Groq and local servers take the same request. Given no key, the package would look for one in the environment.
  const { baseUrl: baseURL, apiKey = "", model } = setting;
  const { createOpenAI } = await import("@ai-sdk/openai");
  return createOpenAI({ baseURL, apiKey, fetch: (url, init) => open(String(url), init ?? {}) }).transcription(model);
}
