import { expect, test } from "vitest";
import { startMailbox } from "../stand-ins/google-mailbox.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { until } from "../support/rouse.ts";

async function startWithModel(script, fields = {}) {
  const model = await scriptedModel(script);
  const config = { agents: [{ ...model.agent, skills: ["gmail"] }] };
  return { model, ...(await startMailbox(fields, { config })) };
}

test("a model archives the mail that woke it, once although its turn repeats, and the count rises", async () => {
  const archive = ({ text }) => ({ tool: "gmail_archive", input: { ids: [/Id: .*?([0-9a-f]{14})/s.exec(text)[1]] } });
  const script = [archive, () => new Response("oops", { status: 500 }), "Archived."];
  const { google, rouse, poll, woken } = await startWithModel(script, { skills: ["gmail"] });
  const id = google.receive();
  await poll();
  expect(await rouse.ended("gmail:inbox", 1)).toMatchObject([{ reply: "Archived." }]);
  expect(google.mails.get(id).labelIds).toEqual(["UNREAD"]);
  expect(google.count("batchModify")).toBe(1);
  const counted = await until(
    async () => (await rouse.api("GET", "/api/stats")).events["skill:gmail:archive_completed"],
  );
  expect(counted).toEqual({ times: 1, count: 1 });
  await poll();
  expect(await woken()).toEqual([id]);
});

test("the owner's turn searches, reads and labels, and cannot delete", async () => {
  const { google, rouse, model } = await startWithModel([
    () => [
      { tool: "gmail_search", input: { query: "in:inbox from:shop" } },
      { tool: "gmail_read", input: { id: ids[0] } },
      { tool: "gmail_label", input: { ids, add: ["receipts"], remove: ["unread"] } },
      { tool: "gmail_label", input: { ids, add: ["Trash"] } },
      { tool: "gmail_label", input: { ids, add: ["Bills"] } },
      { tool: "gmail_archive", input: { ids: [] } },
    ],
    "Filed.",
  ]);
  const receipt = (_, index) => google.receive({ from: "shop@example.org", subject: `Order ${index}.`, text: "Paid" });
  const ids = Array.from({ length: 12 }, receipt);
  await rouse.send("File my receipts");
  const [{ toolCalls }] = await rouse.ended("main", 1);

  expect(model.calls[0].tools).toEqual(["gmail_search", "gmail_read", "gmail_label", "gmail_archive"]);
  const [search, read, , trash, unknown] = model.calls[1].results;
  expect(search.match(/Order \d+/g)).toHaveLength(10);
  expect(search).toContain(ids[0]);
  expect(read).toMatch(/body\W+Paid/);
  expect(trash).toContain("cannot move mail to the trash");
  expect(unknown).toContain("Receipts");
  expect(toolCalls.filter(({ error }) => error)).toHaveLength(3);
  expect(google.mails.get(ids[0]).labelIds).toEqual(["INBOX", "Label_7"]);
});

test("a mail's turn has no tools unless its entry lists them", async () => {
  const { google, rouse, poll, model } = await startWithModel(["Noted."]);
  google.receive();
  await poll();
  await rouse.ended("gmail:inbox", 1);
  expect(model.calls[0].tools).toEqual([]);
});
