import { toJSONSchema } from "zod";
import { fileSchema } from "../src/config/file.ts";
import { LISTS } from "../src/schema.ts";

export default toJSONSchema(fileSchema(LISTS), { io: "input", target: "draft-7" });
