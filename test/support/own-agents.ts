// An entry with agents that do what no built-in one does.
import config from "../../openclaw.json";
import { type Agent, rouse } from "../../src/rouse.ts";

const post = (url: string, text: string) =>
  fetch(url, { method: "POST", body: JSON.stringify({ text }) }).then((answer) => answer.text());

/** Its message is a URL. If that is not ready, it starts a write there and fails without waiting for it. */
const hasty: Agent = {
  async run({ prompt: { text: url }, once, note }) {
    const write = () => once("write", () => post(url, "write").then(() => "written"));
    if ((await post(url, "ready?")) === "no") {
      void write().then(() => note({ tokens: 7 }));
      throw new Error("not yet");
    }
    await post(url, "answer");
    return write();
  },
};

/** Its message is a URL, which it asks 51 times. */
const greedy: Agent = {
  async run({ prompt }) {
    for (let count = 0; count < 51; count++) await post(prompt.text, "more");
    return "done";
  },
};

/** Its message is a URL, to which it writes once. */
const careful: Agent = { run: ({ prompt, once }) => once("order", () => post(prompt.text, "order")) };

const app = rouse({ config, agents: { hasty, greedy, careful } });

export default app.worker;
export const { Session, Scheduler, Mailbox, EventBus, Budget, NodeLink } = app;
