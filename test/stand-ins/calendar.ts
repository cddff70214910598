/** Folds at 75 bytes, also inside a character, as some servers do. */
function folded(line) {
  const bytes = Buffer.from(line);
  const pieces = [];
  for (let at = 0; at < bytes.length; at += 74)
    pieces.push(Buffer.from(at ? "\r\n " : ""), bytes.subarray(at, at + 74));
  return Buffer.concat([...pieces, Buffer.from("\r\n")]);
}

/** An iCalendar file of these lines, as bytes. */
export const ics = (...lines) =>
  Buffer.concat(["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:test", ...lines.flat(2), "END:VCALENDAR"].map(folded));

/** `start` follows DTSTART, as in ":20300101T090000Z". The UID is the title, unless `more` begins with one. */
export const vevent = (title, start, ...more) => [
  "BEGIN:VEVENT",
  ...(more[0]?.startsWith("UID") ? [] : [`UID:${title}`]),
  "DTSTAMP:20291201T000000Z",
  `SUMMARY:${title}`,
  `DTSTART${start}`,
  ...more,
  "END:VEVENT",
];

/** A page for `webSite` that has no ETag. */
export const calendarPage = (...lines) => {
  const body = ics(...lines);
  return () => new Response(body, { headers: { "content-type": "text/calendar; charset=utf-8" } });
};

/** A zone with Europe's summer time, as Outlook defines it. */
export const outlookZone = (name) => [
  "BEGIN:VTIMEZONE",
  `TZID:${name}`,
  ...[
    ["STANDARD", "03", "+0200", "+0100", 10],
    ["DAYLIGHT", "02", "+0100", "+0200", 3],
  ].flatMap(([season, hour, from, to, month]) => [
    `BEGIN:${season}`,
    `DTSTART:16010101T${hour}0000`,
    `TZOFFSETFROM:${from}`,
    `TZOFFSETTO:${to}`,
    `RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=-1SU;BYMONTH=${month}`,
    `END:${season}`,
  ]),
  "END:VTIMEZONE",
];
