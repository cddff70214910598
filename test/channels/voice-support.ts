import { speech, transcriptionStandIn } from "../stand-ins/transcription.ts";
import { until } from "../support/rouse.ts";
import { startChats } from "./owner.ts";

export async function start({ config = {}, ...options } = {}) {
  const service = await transcriptionStandIn();
  const transcription = { ...service.setting, apiKey: "${VOICE_KEY}" };
  const env = { VOICE_KEY: service.setting.apiKey };
  const chats = await startChats({ ...options, config: { transcription, ...config }, env });
  const voice = (words) => ({ voice: chats.stored(speech(words), { mime_type: "audio/ogg" }) });
  const told = (words) => until(() => chats.telegram.posts.find(({ shown }) => shown.includes(words)));
  return { ...chats, service, voice, told };
}
