/** From OWASP's Top 10 for LLM Applications. The numbers move between editions, so an id names its own. */
export const OWASP = {
  'LLM01:2026': 'prompt injection',
  'LLM02:2026': 'sensitive information disclosure',
  'LLM05:2026': 'data and model poisoning (LLM04:2025)',
  'LLM07:2026': 'misinformation',
  'LLM09:2026': 'vector and embedding weaknesses',
} as const;

export type OwaspId = keyof typeof OWASP;
