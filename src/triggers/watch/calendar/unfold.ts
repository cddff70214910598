const [TAB, LF, CR, SPACE] = [9, 10, 13, 32];

/** Joins the lines that iCalendar has folded. It works on bytes, since a fold can fall inside a character. */
export function unfold(bytes: Uint8Array): Uint8Array {
  const joined = new Uint8Array(bytes.length);
  let length = 0;
  for (const byte of bytes) {
    const isFold = (byte === SPACE || byte === TAB) && (joined[length - 1] === LF || joined[length - 1] === CR);
    if (isFold) length -= joined[length - 2] === CR ? 2 : 1;
    else joined[length++] = byte;
  }
  return joined.subarray(0, length);
}
