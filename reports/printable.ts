/**
 * One line that a terminal shows as it is: no escape sequence, line break or change of direction gets through.
 * Nor does a character that XML forbids.
 */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029\ufffe\uffff]/gu, ' ');
}
