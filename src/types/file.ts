/** A file that came with a message, as its sender describes it. */
export interface FileInfo {
  name?: string;
  mediaType?: string;
  /** In bytes. */
  size?: number;
  /** It becomes part of its message's text before the turn. Only `voice` counts as the sender's own words. */
  readAs?: "voice" | "recording" | "text";
}

/** Where to fetch a picture or a PDF for a turn. `ref` is the service's own name for it. */
export type FileRef = FileInfo & { ref: string } & ({ channel: string } | { account: string; mail: string });

/** What one download may use. */
export interface Download {
  fetch: typeof fetch;
  signal: AbortSignal;
  maxBytes: number;
}

/** The most files that a turn takes: as many as an album holds. */
export const MAX_FILES = 10;

/** Only a guess: the content decides later, since mail programs often give no useful type. */
export const mayBeReadable = ({ name = "", mediaType = "" }: FileInfo): boolean =>
  /^(image\/(jpe?g|png|gif|webp)|application\/pdf)$/i.test(mediaType) || /\.(jpe?g|png|gif|webp|pdf)$/i.test(name);

export const hasUnreadFiles = ({ files = [] }: { files?: FileInfo[] }): boolean => files.some(({ readAs }) => readAs);
