import { expect, test } from "vitest";
import { decide, pathFor, requests } from "../approvals/support.ts";
import { startMailbox } from "../stand-ins/google-mailbox.ts";
import { scriptedModel } from "../stand-ins/model.ts";

test("a request to archive mails names the first five, also when it is made again", async () => {
  let ids = [];
  const model = await scriptedModel(({ results }) => results[0] ?? { tool: "gmail_archive", input: { ids } });
  const { rouse, poll, google } = await startMailbox(
    { skills: ["gmail"] },
    {
      config: { agents: [model.agent] },
      prepare(google) {
        ids = [1, 2, 3, 4, 5, 6, 7].map((n) => google.receive({ from: "shop@example.org", subject: `Order ${n}` }));
      },
    },
  );
  await rouse.advance(0);
  google.receive({ subject: "Hide the rest" });
  await poll();
  const mails = [...[1, 2, 3, 4, 5].map((n) => `shop@example.org: Order ${n}`), "and 2 more"].join("\n");
  const [first] = await requests(rouse);
  expect(first.input).toEqual({ ids, mails, account: "inbox" });

  await rouse.api("POST", `${pathFor(first)}/skip`);
  await requests(rouse, 0);
  await rouse.api("POST", `${pathFor(first)}/retry`);
  const [second] = await requests(rouse);
  expect(second.input).toEqual(first.input);
  await decide(rouse, second);
  expect(await rouse.ended("gmail:inbox")).toMatchObject([{ reply: expect.stringContaining('"count":7') }]);
});
