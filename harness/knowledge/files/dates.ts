const MONTHS = 'january february march april may june july august september october november december'.split(' ');

/** Only forms that have one reading. 31/01/2027 is left out, since the next row may be 01/02/2027. */
const DAYS = [
  /^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)(?!\d)/,
  /^(?:[a-z]+,? )?(?<day>\d\d?)[- ](?<month>[a-z]{3,})\.?[- ](?<year>\d{4}),?/i,
  /^(?:[a-z]+,? )?(?<month>[a-z]{3,})\.? (?<day>\d\d?),? (?<year>\d{4}),?/i,
];

/** "Sun, 31 Jan 2027 09:00:00 GMT" and "January 31, 2027" in ISO's order. Any other text is left to be refused. */
export function withIsoDay(written: string): string {
  const text = written.trim();
  for (const form of DAYS) {
    const found = form.exec(text);
    if (!found) continue;
    const { year, month = '', day = '' } = found.groups ?? {};
    const number = Number(month) || MONTHS.findIndex((name) => name.startsWith(month.toLowerCase())) + 1;
    const time = text
      .slice(found[0].length)
      .replace(/ (GMT|UTC)$/, 'Z')
      .replace(/^ (\d:)/, ' 0$1');
    if (number > 0) return `${year}-${String(number).padStart(2, '0')}-${day.padStart(2, '0')}${time}`;
  }
  return text;
}
