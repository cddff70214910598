export const MB = 1024 * 1024;
export const padded = (bytes, size) => Buffer.concat([bytes], size);
/** The bytes of the files in a call's last message. */
export const filesIn = ({ messages }) =>
  [messages.findLast(({ role }) => role === "user").content].flat().flatMap((part) => {
    const url = part.image_url?.url ?? part.file?.file_data;
    return url ? [Buffer.from(url.split(",")[1], "base64")] : [];
  });
