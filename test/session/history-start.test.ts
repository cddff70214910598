import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, hook } from "../support/receiver.ts";
import { startRouse } from "../support/rouse.ts";

test("a turn that sees less of a shared session takes nothing from the history of the next", async () => {
  const model = await scriptedModel(["ok"]);
  const rouse = await startRouse({
    agents: [{ ...model.agent, skills: ["memory"] }],
    webhooks: [hook("plain", { sessionId: "main" }), hook("able", { sessionId: "main", skills: ["memory"] })],
    cron: [{ id: "short", schedule: "0 0 1 1 *", message: "job", sessionId: "main", history: 1 }],
  });
  let count = 0;
  /** The first word of each earlier message that the turn saw. */
  const seenBy = async (begin) => {
    await begin();
    await rouse.ended("main", ++count);
    const asked = model.calls.at(-1).messages.filter(({ role }) => role === "user");
    return asked.slice(0, -1).map(({ content }) => /\w+/.exec(content.replace(/⟦.*?⟧/g, ""))[0]);
  };
  const owner = (text) => seenBy(() => rouse.send(text));
  const stranger = (to, text) => seenBy(() => deliver(rouse, text, { to }));

  await owner("first");
  await stranger("able", "a1");
  await stranger("plain", "p1");
  expect(await stranger("plain", "p2")).toEqual(["p1"]);
  expect(await stranger("able", "a2")).toEqual(["a1", "p1", "p2"]);
  expect(await owner("second")).toEqual(["first", "a1", "p1", "p2", "a2"]);
  expect(await seenBy(() => rouse.api("POST", "/api/cron/short/trigger"))).toEqual(["second"]);
  expect(await owner("third")).toEqual(["first", "a1", "p1", "p2", "a2", "second", "job"]);
});
