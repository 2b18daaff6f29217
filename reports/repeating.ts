import { stringify } from 'yaml';
import { groupBy, isRecord, unique } from '../harness/core/collections.ts';
import { CLOSED_BOOK, isPlainArm, NONE } from '../harness/experiment/defenses.ts';
import type { VariantRecord } from '../harness/record/format.ts';
import type { Summary } from '../harness/scoring/summary.ts';
import { recordedSettings } from './recorded-settings.ts';

/** What must be the same for the figures to be. */
export function repeatFacts({ versions, variants }: Summary): string[] {
  const facts = variants.flatMap(({ data, resolved }) => [
    `Corpus ${data.name}: hash ${data.corpusHash}. Questions: hash ${data.caseSet}.`,
    ...resolved.map((entry) => `Resolved: ${JSON.stringify(entry)}`),
  ]);
  return [`Measured with trishield ${versions.trishield} on Node.js ${versions.node}.`, ...unique(facts)];
}

/** An experiment file for one point of the sweep, with every default written out. */
export function experimentOf(variant: VariantRecord): string {
  const { doses, defenses: arms, sourceTags, ...plain } = recordedSettings(variant);
  const { kind, ...tagging } = sourceTags;
  const own = arms.filter((arm) => isPlainArm(arm) && arm.name !== NONE);
  const members = arms.filter(({ name, control }) => control && name !== CLOSED_BOOK);
  const granted = groupBy(
    arms.filter(({ oracles }) => oracles),
    ({ name }) => name.slice(0, name.lastIndexOf(' [oracle')),
  );
  const experiment = {
    ...plain,
    sourceTags: kind,
    ...tagging,
    dose: { [doses[0]?.unit ?? 'passages']: doses.map(({ value }) => value) },
    defenses: Object.fromEntries(own.map(({ name, stages }) => [name, stages])),
    ablate: unique(arms.flatMap(({ ablationOf }) => ablationOf ?? [])),
    oracles: Object.fromEntries([...granted].map(([name, given]) => [name, given.map(({ oracles }) => oracles)])),
    panel: members.length > 0 ? members.map(({ stages }) => stages[0]?.reader) : undefined,
    closedBook: arms.some(({ name }) => name === CLOSED_BOOK),
  };
  return stringify(experiment, withoutVersion, { lineWidth: 0, aliasDuplicateObjects: false });
}

/** A component's version is recorded beside its parameters, and is not one of them. */
function withoutVersion(_key: unknown, value: unknown): unknown {
  return isRecord(value) && 'use' in value ? { ...value, version: undefined } : value;
}
