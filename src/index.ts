import config from "../openclaw.json";
import { rouse } from "./rouse.ts";

const app = rouse({ config });

export default app.worker;
export const { Session, Scheduler, Mailbox, EventBus, Budget, NodeLink } = app;
