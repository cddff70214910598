import { expect, test } from "vitest";
import { newOwner, REPLY, succeeded } from "./support.ts";

test("adding Slack keeps the comments, entries, owners and secrets of a project", async () => {
  const before = `// Mine.
{
  timezone: "Europe/Berlin", // Home.
  channels: [
    /* My phone. */
    { id: "phone", type: "telegram", token: "\${MY_BOT}", chatId: 5550001, poll: true, owners: [5550001, "7"] }, // Two of us.
  ],
  cron: [{ id: "bins", schedule: "0 19 1 1 *", message: "Put the bins out." }], // Yearly.
}`;
  const files = { "openclaw.json": before, ".dev.vars": "# Keep this.\r\nMY_BOT='123456:bot-token' # My bot.\r\n" };
  const { start, flags, secrets, bot, slack, config, read } = await newOwner(files);
  const { TELEGRAM_BOT_TOKEN, ...env } = secrets;
  const setup = start([...flags("local", "slack"), "--telegram-api-url", bot.url], env);
  const code = await setup.sees(/this code:\s+(\w+)\s/);
  slack.write("Hello", { user: "U0666", channel: "D0666" });
  slack.write(code, { user: "U0666" });
  slack.write(`\`${code}\``, { channel: "D0001" });
  expect(await setup.ended).toMatchObject(succeeded);

  expect([slack.posts, bot.posts]).toMatchObject([[{ channel: "D0001", text: REPLY }], [{ shown: REPLY }]]);
  for (const comment of before.match(/\/\/.*|\/\*.*/g)) expect(read("openclaw.json")).toContain(comment);
  expect(read(".dev.vars")).toContain(files[".dev.vars"]);
  expect(config()).toMatchObject({
    timezone: "Europe/Berlin",
    channels: [
      { token: "${MY_BOT}", owners: [5550001, "7"] },
      { type: "slack", channel: "D0001", owners: ["U0001"] },
    ],
    cron: [{ id: "bins" }],
  });
});
