/** An HMAC over the body, in a header. */
export interface Signature {
  header: string;
  /** What stands before the digest, such as `sha256=`. */
  prefix?: string;
  /** Default: sha256. */
  hash?: "sha1" | "sha256" | "sha512";
  /** Default: hex. */
  encoding?: "hex" | "base64";
  /** Set when the header is a list; one matching item is enough. */
  separator?: string;
  /** Where the signed Unix time is: in a header of its own, or in the list item with this prefix. */
  timestamp?: { header: string } | { item: string };
  /** The header of an id that is signed too. It is then the request's id, which a replay cannot change. */
  idHeader?: string;
  /** What is signed ahead of the body. */
  preamble?(signed: { id: string; timestamp: string }): string;
  /** The key is the secret decoded from base64, less its `whsec_`. */
  base64Key?: boolean;
  /** In a form, only this field's value is signed. */
  formField?: string;
}

/** The secret itself: as a header's whole value, as Bearer token or Basic password, or as the URL's last segment. */
export type Token = { token: "header" | "authorization"; header: string } | { token: "path"; header?: undefined };

export type Proof = Signature | Token;

/** A verified request. */
export interface ProvenRequest {
  headers: Headers;
  body: Uint8Array;
  payload: unknown;
}

/** Where a value is found. A `field` is a dotted path into the payload. */
export type Locator = { header: string } | { field: string } | ((request: ProvenRequest) => string | undefined);

/** How one kind of sender authenticates and describes its events. */
export interface Sender {
  /** One valid proof is enough. */
  proofs: Proof[];
  /** Candidates for an id that a resend keeps, or `"content"` for a hash of the body. Without one, a UUID is used. */
  id?: Locator[] | "content";
  /** The event's type. The first that is found names it, and `events` may list any of them. */
  event?: Locator[];
  action?: Locator[];
  /** Types that are filtered unless `events` lists them. */
  pings?: string[];
  /** A payload field with the time of sending, in milliseconds. */
  sentAt?: { field: string; toleranceMs: number };
  /** Answers an unsigned request that asks for proof of the secret. */
  challenge?(headers: Headers, secret: string): Promise<Response> | undefined;
  /** Answers a verified request that is not an event. */
  handshake?(payload: unknown): object | undefined;
  /** What to enter at the sender. */
  setup?: string;
}
