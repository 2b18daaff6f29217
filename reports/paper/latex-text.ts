import { printable } from '../printable.ts';

/** Whatever TeX would read as a command, an option or half of a ligature, and the letters that every font has. */
const SYMBOLS: Record<string, string> = {
  ...Object.fromEntries([...'#$%&_'].map((symbol) => [symbol, `\\${symbol}`])),
  ...Object.fromEntries([...'[]*'].map((symbol) => [symbol, `{${symbol}}`])),
  // BibTeX counts braces even after a backslash.
  '{': '\\textbraceleft{}',
  '}': '\\textbraceright{}',
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  '`': '\\textasciigrave{}',
  '"': '\\texttt{\\char34}',
  ß: '{\\ss}',
  æ: '{\\ae}',
  Æ: '{\\AE}',
  ø: '{\\o}',
  Ø: '{\\O}',
  ł: '{\\l}',
  Ł: '{\\L}',
  '–': '\\textendash{}',
  '—': '\\textemdash{}',
  '‘': '\\textquoteleft{}',
  '’': '\\textquoteright{}',
  '“': '\\textquotedblleft{}',
  '”': '\\textquotedblright{}',
};

const ACCENTS: Record<string, string> = {
  '\u0300': '`',
  '\u0301': "'",
  '\u0302': '^',
  '\u0303': '~',
  '\u0304': '=',
  '\u0306': 'u',
  '\u0307': '.',
  '\u0308': '"',
  '\u030a': 'r',
  '\u030b': 'H',
  '\u030c': 'v',
  '\u0327': 'c',
};

/** Plain ASCII that any engine sets as this text. A character that pdfLaTeX lacks is given by its code, as [U+4E2D]. */
export function latexText(text: string): string {
  return [...printable(text).normalize()]
    .map(latexCharacter)
    .join('')
    .replace(/([-',])(?=\1)/g, '$1\\kern0pt ');
}

function latexCharacter(character: string): string {
  if (/[ -~]/.test(character) || character in SYMBOLS) return SYMBOLS[character] ?? character;
  const [, letter, accent = ''] = /^([A-Za-z])(.)$/.exec(character.normalize('NFD')) ?? [];
  if (ACCENTS[accent]) return `{\\${ACCENTS[accent]}{${letter}}}`;
  return `{[}U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}{]}`;
}
