import type { EntryOf } from "../config/entries.ts";
import { ownCode, withOptions } from "../config/entries.ts";
import * as field from "../config/fields.ts";
import type { Kind } from "../types/kind.ts";
import type { Skill } from "../types/skill.ts";

const schema = field.variant("custom", { options: field.options });

export const custom: Kind<EntryOf<typeof schema>, Skill> = {
  schema,
  create(entry, app) {
    const skill = ownCode(app.extensions.skills, "skill", entry.id);
    return { open: (context) => skill.open(withOptions(context, entry)) };
  },
};
