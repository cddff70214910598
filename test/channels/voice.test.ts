import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { speechIn } from "../../src/agents/reading/transcribe.ts";
import { telegramMessage } from "../stand-ins/telegram.ts";
import { speech } from "../stand-ins/transcription.ts";
import { JPEG } from "../support/files.ts";
import { status } from "../support/receiver.ts";
import { runCli, tempDir, until } from "../support/rouse.ts";
import { filesIn, outside } from "./owner.ts";
import { start } from "./voice-support.ts";

test("a voice note is the owner's words, and any other recording is outside text", async () => {
  const { slack, service, voice, stored, onTelegram, onSlack } = await start();
  const clip = { ...slack.upload("audio_message.webm", "video/webm", speech("Four", "webm")), subtype: "slack_audio" };
  expect((await onTelegram(voice("One"))).text).toBe("[A voice note came with this message]\n\n[Its transcript]\nOne");
  expect((await onTelegram({ video_note: stored(speech("Two", "mp4")) })).text).toMatch(/\]\nTwo$/);
  expect((await onTelegram(voice("/stop"))).text).toMatch(/\]\n\/stop$/);
  expect((await onSlack("", { subtype: "file_share", files: [clip] })).text).toMatch(/^[^⟦]*\]\nFour$/);
  expect(service.uploads).toEqual(["audio.ogg", "audio.m4a", "audio.ogg", "audio.webm"]);

  const forwarded = await onTelegram({ ...voice("Theirs"), forward_origin: { type: "hidden_user" } });
  expect(forwarded).toMatchObject({ text: expect.stringContaining(outside("Theirs")), tools: [] });
  for (const fields of [
    { audio: stored(speech("Theirs"), { file_name: "call.mp3" }) },
    { document: stored(speech("Theirs"), { file_name: "call.opus" }) },
    { text: "Sum up", reply_to_message: { message_id: 1, ...voice("Theirs") } },
  ])
    expect((await onTelegram(fields)).text).toContain(outside("Theirs"));
  expect((await onSlack("", { attachments: [{ is_share: true, files: [clip] }] })).text).toContain(outside("Four"));

  // Each reply in a thread brings its first post's clip, which is paid for once.
  const thread_ts = "1600000000.000010";
  const theirs = { ...slack.upload("theirs.webm", "video/webm", speech("Five", "webm")), subtype: "slack_audio" };
  slack.history.set(thread_ts, { user: "U0666", text: "", files: [theirs] });
  const { length } = service.uploads;
  for (const text of ["What?", "And what else?", "Why?"])
    expect((await onSlack(text, { thread_ts })).text).toContain(`recording]\n${outside("Five")}`);
  expect(service.uploads).toHaveLength(length + 1);
});

test("a transcript is paid for once, whatever happens to the turn, and any agent gets it", async () => {
  const { rouse, service, voice, post, model, telegram } = await start({ script: [() => status(400)] });
  const { id } = await post("phone", telegramMessage(voice("Buy milk")));
  expect(await rouse.ended()).toMatchObject([{ status: "dead", text: expect.stringContaining("Buy milk") }]);
  await rouse.restart();
  await rouse.api("POST", `/api/sessions/main/messages/${encodeURIComponent(id)}/retry`, { agent: "relay" });
  await until(() => telegram.posts.some(({ shown }) => shown.endsWith("transcript]\nBuy milk")));
  expect([service.uploads.length, model.calls.length]).toEqual([1, 1]);
});

test("a note outlasts a short outage and a restart, and its 200 waits for neither", async () => {
  const { rouse, service, voice, post, answered, model } = await start();
  service.script.push(
    () => status(429),
    () => new Promise(() => {}),
  );
  const message = await post("phone", telegramMessage(voice("Still here")));
  await until(() => service.uploads.length === 2);
  await rouse.restart();
  await rouse.advance(60_000);
  await answered(message);
  expect(model.calls).toMatchObject([{ text: expect.stringMatching(/Still here$/) }]);
});

test("many voice notes and an album of ten stay within the Free plan's requests", async () => {
  const script = (call) => (call.tools.length > 0 ? { tool: "cron_list" } : "ok");
  const { rouse, service, voice, stored, post, answered, model, telegram } = await start({ script });
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  service.script.push(() => held);
  const numbers = [...Array(20).keys()];
  const sent = [];
  for (const number of numbers) sent.push(await post("phone", telegramMessage(voice(`Note ${number}`))));
  for (const _ of Array(10)) {
    const photo = [stored(JPEG, { width: 90, height: 90 })];
    sent.push(await post("phone", telegramMessage({ photo, media_group_id: "album" })));
  }
  await rouse.advance(30_000, { hanging: ["Session main"] });
  release();
  await answered(sent.at(-1));
  expect(model.calls[0].text.match(/Note \d+/g)).toEqual(numbers.map((number) => `Note ${number}`));
  expect(filesIn(model.calls.at(-1))).toHaveLength(10);
  expect([model.calls.length, service.uploads.length, telegram.reactions.length]).toEqual([11, 20, 30]);
  expect(await rouse.takeBreaches()).toEqual([]);
});

// Workers AI has no local simulator, so this runs against a stand-in for its binding.
test("Workers AI gets the recording in base64", async () => {
  const run = async (model, { audio }) => ({ text: `${model} ${atob(audio)}` });
  const heard = (env) =>
    speechIn({ platform: { env } }, { type: "workers-ai" }, speech("Hi"), new AbortController().signal);
  expect(await heard({ AI: { run } })).toBe("@cf/openai/whisper-large-v3-turbo OggS<said>Hi");
  await expect(heard({})).rejects.toThrow("no Workers AI binding");
});

test("rouse check knows the key, its secrets and its mistakes", async () => {
  const check = async (transcription) => {
    const cwd = tempDir();
    writeFileSync(join(cwd, "openclaw.json"), JSON.stringify({ transcription }));
    return JSON.parse((await runCli(["check", "--json"], { cwd })).stdout);
  };
  const server = { baseUrl: "https://api.example.com/v1", model: "whisper" };
  expect(await check({ ...server, apiKey: "${VOICE_KEY}" })).toMatchObject({
    entries: [{ list: "transcription", off: "VOICE_KEY is not set" }],
    secrets: expect.arrayContaining([{ name: "VOICE_KEY", set: false }]),
  });
  expect((await check({ ...server, apiKey: "sk-written" })).warnings[0]).toMatch(
    /^transcription\.apiKey holds a secret/,
  );
  expect((await check({ type: "workers-ai" })).mistakes).toEqual([]);
  expect((await check({ ...server, model: undefined })).mistakes).toMatchObject([{ path: "transcription.model" }]);
  expect((await check({ type: "whisper" })).mistakes[0].cause).toContain("workers-ai");
});
