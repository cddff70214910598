import { text as readText } from "node:stream/consumers";
import type { Command } from "commander";
import { type ApiOptions, callApi, withApi } from "./api.ts";
import { awaitReply, type MessageRef, messagesPath } from "./messages.ts";
import { print, printJson } from "./output.ts";

export function register(program: Command): void {
  withApi(program.command("send"))
    .description("say something to the agent and print its reply")
    .argument("<text...>", "the message, or - to read it from standard input")
    .option("--session <id>", "the session to say it in", "main")
    .option("--no-wait", "return once the message is stored")
    .action(async (words: string[], options: ApiOptions & { session: string; wait: boolean }) => {
      const typed = words.join(" ");
      const text = typed === "-" ? await readText(process.stdin) : typed;
      const sent = await callApi<MessageRef>(options, "POST", messagesPath(options.session), { text });
      if (options.wait) await awaitReply(options, sent);
      else if (options.json) printJson(sent);
      else print(sent.id);
    });
}
