export const IN = "webhook:in";
export const word = ({ text }) => text.match(/\b(m\d+|first|second|third)\b/g).at(-1);
