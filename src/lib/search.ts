/** How much of a text, and of a reply, search looks at. */
export const SEARCHED = 2000;

interface Searched {
  chatId: string;
  text: string;
  reply: string | null;
}

/** Text in the one form in which search compares it, whatever its case and script. */
const searchable = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll("ß", "ss")
    .replaceAll("ı", "i")
    .replaceAll("ς", "σ")
    .replaceAll("i\u0307", "i")
    .replaceAll("\0", " ");

export const searchWords = (typed: string): string[] => [...new Set(searchable(typed).match(/\S+/g))];

/** Each word is stored once, since a search reads the words of every message. */
export const wordsOf = ({ chatId, text, reply }: Searched): string =>
  searchWords(`${chatId} ${text.slice(0, SEARCHED)} ${reply?.slice(0, SEARCHED) ?? ""}`).join(" ");

/** `words` come from `searchWords`. */
export const hasWords = (text: string, words: string[]): boolean =>
  words.every((word) => searchable(text).includes(word));
