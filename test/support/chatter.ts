// An entry whose agent emits as many events as its message says.
import config from "../../openclaw.json";
import { type Agent, rouse } from "../../src/rouse.ts";

const chatter: Agent = {
  async run({ prompt, emit }) {
    for (let count = Number(prompt.text); count > 0; count--) {
      emit("chatter", {});
      if (count % 100 === 0) await new Promise((resolve) => setTimeout(resolve, 1));
    }
    return "done";
  },
};
const app = rouse({ config, agents: { chatter } });

export default app.worker;
export const { Session, Scheduler, Mailbox, EventBus, Budget, NodeLink } = app;
