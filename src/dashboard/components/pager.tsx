import type { VNode } from "preact";
import { linkTo, type Place } from "../place.ts";

export function Pager({ place, next }: { place: Place; next: string | null }): VNode | null {
  if (!place.cursor && !next) return null;
  return (
    <nav class="pager" aria-label="Pages">
      {place.cursor && <a href={linkTo({ ...place, cursor: undefined })}>Newest</a>}
      {next && <a href={linkTo({ ...place, cursor: next })}>Older</a>}
    </nav>
  );
}
