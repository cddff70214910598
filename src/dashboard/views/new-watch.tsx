import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { clip } from "../../lib/text.ts";
import { Dialog } from "../components/dialog.tsx";
import { Field, PreviewForm } from "../components/preview-form.tsx";
import { counted } from "../format.ts";

const TYPES = { feed: "Feed", page: "Page", json: "JSON", calendar: "Calendar" };
const SHOWN_ITEMS = 5;
const SHOWN_TEXT = 1500;

interface Sight {
  count?: number;
  items?: unknown[];
  text?: string;
}

export function NewWatch(): VNode {
  const [type, setType] = useState("feed");
  return (
    <Dialog title="New watch">
      <PreviewForm<Sight> path="/watches" saveLabel="Save watch" preview={(sight) => <Seen {...sight} />}>
        <Field label="Id" name="id" placeholder="deno-releases" required />
        <Field label="Address" name="url" placeholder="https://github.com/denoland/deno/releases.atom" required />
        <div class="pair">
          <label>
            Type
            <select name="type" value={type} onInput={(event) => setType(event.currentTarget.value)}>
              {Object.entries(TYPES).map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </select>
          </label>
          <Field label="Check every" name="every" placeholder={type === "calendar" ? "5m" : "15m"} />
        </div>
        {type === "page" && (
          <Field label="Part of the page" name="select" hint="A CSS selector. Leave it empty for all." />
        )}
        {type === "json" && (
          <div class="pair">
            <Field label="A list's new items" name="items" placeholder="data.items" />
            <Field label="Or a value's changes" name="select" placeholder="data.price" />
          </div>
        )}
        {type === "calendar" && (
          <Field label="Wake before each event" name="before" placeholder="15m" hint="Leave it empty to wake no one." />
        )}
        <Field label="Only when" name="when" hint="A filter. Leave it empty to hear of everything." />
      </PreviewForm>
    </Dialog>
  );
}

function Seen({ count = 0, items, text = "" }: Sight): VNode {
  // A calendar describes what it sees by itself.
  if (items && text) return <p class="prose">{text}</p>;
  if (!items) {
    return (
      <>
        <p>It sees this now, and wakes the agent when that changes:</p>
        <pre>{clip(text, SHOWN_TEXT)}</pre>
      </>
    );
  }
  return (
    <>
      <p>It sees {counted(count, "item")} now. Only new ones will wake the agent.</p>
      <ul class="small">
        {items
          .slice(-SHOWN_ITEMS)
          .reverse()
          .map((item, index) => (
            <li key={index} class="line">
              {String(Object(item).title || JSON.stringify(item))}
            </li>
          ))}
      </ul>
    </>
  );
}
