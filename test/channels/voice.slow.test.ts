import { expect, test } from "vitest";
import { telegramMessage } from "../stand-ins/telegram.ts";
import { status } from "../support/receiver.ts";
import { start } from "./voice-support.ts";

test("a note that cannot be transcribed is named with the cause, and the owner is told", async () => {
  const { rouse, service, voice, stored, post, answered, model, told, telegram } = await start();
  const fails = async (fields, cause) => {
    const message = await post("phone", telegramMessage(fields));
    for (let attempt = 0; attempt < 3; attempt++) await rouse.advance(5000);
    await answered(message);
    expect(model.calls.at(-1).text).toContain(cause);
    await told(cause);
  };
  await fails(voice(""), "no speech was found");
  await fails({ voice: stored(Buffer.from("noise")) }, "Invalid file format");
  await fails({ voice: { file_id: "old" } }, "it is gone");
  await fails({ voice: { file_id: "long", file_size: 15_000_000 } }, "larger than 10 MB");
  service.script.push(() => new Response("<html>Welcome</html>"));
  await fails(voice("Hi"), "its answer holds no transcript");
  service.script.push(...[1, 2, 3].map(() => () => status(503)));
  await fails(voice("Hi"), "HTTP 503");

  await rouse.restart({ env: { VOICE_KEY: "sk-wrong-0123456789" } });
  await fails(voice("Hi"), "Incorrect API key provided: Bearer [secret]");
  await rouse.restart({ env: { VOICE_KEY: undefined } });
  await fails(voice("Hi"), "VOICE_KEY is not set");
  await rouse.restart({ config: { agents: [model.agent], channels: [telegram.channel] } });
  await fails(voice("Hi"), 'no "transcription" service');
});
