import type { LanguageModelV3Prompt } from "@ai-sdk/provider";

/**
 * Keeps the files of one request away from the provider's package, which would copy each several times. The package
 * gets a short placeholder, and the content takes its place as the request is sent.
 */
export class FileSlots {
  /** From each placeholder to its file, in base64. */
  readonly #files = new Map<string, string>();

  /** The same prompt, with placeholders. Each is random, so no text can name one, and is valid base64 itself. */
  take(prompt: LanguageModelV3Prompt): LanguageModelV3Prompt {
    return prompt.map((message) => {
      if (message.role !== "user") return message;
      const content = message.content.map((part) => {
        if (part.type !== "file" || typeof part.data !== "string") return part;
        const placeholder = crypto.randomUUID().replaceAll("-", "");
        this.#files.set(placeholder, part.data);
        return { ...part, data: placeholder };
      });
      return { ...message, content };
    });
  }

  /** The value as JSON, with the files in it. A Blob spares joining them into one more string. */
  bodyOf(value: unknown): string | Blob {
    const json = JSON.stringify(value);
    return this.#files.size > 0 ? new Blob(this.#piecesOf(json)) : json;
  }

  /** The value with the files in it, for a binding that takes no JSON. */
  filled(value: unknown): unknown {
    if (this.#files.size === 0) return value;
    return JSON.parse(JSON.stringify(value), (_, inner) =>
      typeof inner === "string" ? this.#piecesOf(inner).join("") : inner,
    );
  }

  #piecesOf(text: string): string[] {
    const placeholders = new RegExp(`(${[...this.#files.keys()].join("|")})`);
    return text.split(placeholders).map((piece) => this.#files.get(piece) ?? piece);
  }
}
