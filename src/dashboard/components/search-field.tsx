import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import { LiveContext } from "../live.ts";

interface Props {
  /** The words of the list that is shown. */
  shown?: string;
  typed: string;
  placeholder: string;
  onType(typed: string): void;
  onSearch(words: string): void;
}

/** Searches at Enter, and stops searching once it is emptied. */
export function SearchField({ shown, typed, placeholder, onType, onSearch }: Props): VNode {
  const { refresh } = useContext(LiveContext);

  function submit(event: Event): void {
    event.preventDefault();
    if (typed.trim() === shown) refresh();
    onSearch(typed.trim());
  }

  function type(value: string): void {
    onType(value);
    if (shown && !value) onSearch("");
  }

  return (
    <form onSubmit={submit}>
      <input
        type="search"
        aria-label="Search"
        placeholder={placeholder}
        value={typed}
        onInput={(event) => type(event.currentTarget.value)}
      />
    </form>
  );
}
