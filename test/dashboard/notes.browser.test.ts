import { expect, test } from "vitest";
import { add, save, startPlanned } from "../skills/support.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { agree, button, eventually, link, shows, useChromium } from "../support/browser.ts";
import { startRouse } from "../support/rouse.ts";

const { logIn } = await useChromium();

test("notes are read as text, and deleted", async () => {
  const model = await scriptedModel([
    ...["<b>Vegetarian</b>", "Lives in Bern"].map((text) => ({ tool: "memory_save", input: { text } })),
    "ok",
  ]);
  const rouse = await startRouse({ agents: [{ ...model.agent, skills: ["memory"] }] });
  await rouse.send("Remember");
  await rouse.ended();
  const page = await logIn(rouse);
  await link(page, "Chat").click();
  await link(page, "Notes").click();
  const notes = page.getByRole("region", { name: /^Note / });
  await shows(notes.first()).toContain("<b>Vegetarian</b>");
  await Promise.all([agree(page), button(notes.first(), "Forget").click()]);
  await eventually(() => notes.count()).toBe(1);
  expect((await rouse.api("GET", "/api/memory")).notes).toMatchObject([{ text: "Lives in Bern" }]);
});

test("a trigger's note is trusted, and its reminder made to act, with a button each", async () => {
  const { rouse, stranger, notes, job } = await startPlanned();
  await stranger([save("Tea"), add("cake")]);
  const page = await logIn(rouse);
  await link(page, "Triggers").click();
  await shows(page.getByRole("main")).toContain("Reminder: At 08:00");
  await Promise.all([agree(page), button(page, "Let it act").click()]);
  await eventually(() => job("cake")).toMatchObject({ reminder: false });
  await link(page, "Chat").click();
  await link(page, "Notes").click();
  await Promise.all([agree(page), button(page, "Trust").click()]);
  await eventually(notes).toMatchObject([{ isFenced: false }]);
});
