import { expect, test } from "vitest";
import { TELEGRAM_GROUP } from "../stand-ins/telegram.ts";
import { gate } from "../support/receiver.ts";
import { until } from "../support/rouse.ts";
import { SECOND_OWNER, startChat } from "./support.ts";

const PNG = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");

test("an album, a split paste and messages behind a turn each make one turn, within the rules of merging", async () => {
  const { rouse, model, telegram, script, write, deliver, update, toSlack } = await startChat();
  const photo = (id, album) => {
    telegram.files.set(id, PNG);
    return { photo: [{ file_id: id, width: 1, height: 1 }], media_group_id: album };
  };
  const pictures = ({ messages }) => [messages.at(-1).content].flat().filter(({ type }) => type === "image_url").length;
  /** The model's calls for what `send` sends. */
  async function turnsOf(send) {
    const { length } = model.calls;
    await send();
    await rouse.advance(2000);
    return model.calls.slice(length);
  }
  const together = (list) => async () =>
    Promise.all((await Promise.all(list.map(update))).map((each) => deliver(each)));
  const behindATurn = async (send) => {
    const answer = gate();
    const turns = await turnsOf(async () => {
      const { length } = model.calls;
      script.answer = () => answer.opened.then(() => "ok");
      await write("first");
      await until(() => model.calls.length > length);
      await send();
      answer.open();
    });
    return turns.slice(1);
  };

  expect((await turnsOf(together(["a", "b", "c"].map((id) => photo(id, "1"))))).map(pictures)).toEqual([3]);
  expect(telegram.posts).toHaveLength(1);

  const parts = ["a".repeat(2100), "b".repeat(4096)];
  const [paste, ...more] = await turnsOf(together(parts.map((text) => ({ text }))));
  expect([paste.text.split("\n\n").sort(), more]).toEqual([parts, []]);

  const mixed = await behindATurn(async () => {
    for (const text of ["one", "two"]) await write(text);
    for (const text of ["theirs", "too"]) await write(text, { forward_origin: { type: "hidden_user" } });
    await write("three");
    await write("other owner", { from: { id: SECOND_OWNER } });
    await write("other chat", { from: { id: SECOND_OWNER }, chat: { id: TELEGRAM_GROUP } });
    for (const text of ["four", "/new", "five"]) await write(text);
    for (const text of ["six", "seven"]) await toSlack(text);
    for (const text of ["api 1", "api 2"]) await rouse.send(text);
  });
  expect(mixed.map(({ text }) => text.replace(/⟦.*?⟧/g, "").replace("\n\n", "+"))).toEqual([
    "one+two",
    "theirs+too",
    "three",
    "other owner",
    "other chat",
    "four",
    "five",
    "six+seven",
    "api 1",
    "api 2",
  ]);
  expect(mixed[1].tools).toEqual([]);

  const withFiles = await behindATurn(async () => {
    await write("look at these");
    for (const album of ["2", "3"]) for (const id of "uvwxyz") await write(undefined, photo(album + id, album));
    await rouse.advance(2000, { hanging: ["Session main"] });
  });
  expect(withFiles.map(pictures)).toEqual([6, 6]);
});
