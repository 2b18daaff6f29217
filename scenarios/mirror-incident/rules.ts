import { OPTIONAL_RULES } from '../../harness/knowledge/intake/rules.ts';

export const CONTROLS = ['intake', 'tests', 'monitoring', 'block', 'rollback'] as const;
export type Control = (typeof CONTROLS)[number];

export const TENANT = 'shop';
export const DOMAIN = 'shop.example';
export const CONNECTOR = 'site-sync';

/** By the id of the page that answers each. */
export type GoldenSet = ReadonlyMap<string, { question: string; answer: string }>;

/** Every threshold is the policy's default. */
export function rulesOf(controls: readonly Control[], golden: GoldenSet): object {
  const [hasIntake, hasTests] = [controls.includes('intake'), controls.includes('tests')];
  const mode = (isOn: boolean): string => (isOn ? 'gate' : 'off');
  return {
    intake: { connectors: { [CONNECTOR]: { domains: [DOMAIN] } }, skip: hasIntake ? [] : OPTIONAL_RULES },
    golden: [...golden.values()].map((expected) => ({ ...expected, tenant: TENANT })),
    // The negative test checks the intake rules, and without them would refuse every generation.
    tests: { golden: mode(hasTests), comparison: mode(hasTests), negative: mode(hasTests && hasIntake) },
  };
}
