import { JSON_OPTION } from './output.ts';

export interface GateArguments {
  baseline?: string;
  junit?: string;
  summary?: string;
  json?: boolean;
}

export const VALUE = { type: 'string', requiresArg: true } as const;

export const GATE_OPTIONS = {
  baseline: { ...VALUE, describe: 'Gate against this saved baseline or run folder' },
  junit: { ...VALUE, describe: "Write the gate's checks to this file, as JUnit XML" },
  summary: {
    ...VALUE,
    describe: "Add the gate's checks to this file, as Markdown",
    defaultDescription: '$GITHUB_STEP_SUMMARY',
  },
  json: JSON_OPTION,
} as const;
