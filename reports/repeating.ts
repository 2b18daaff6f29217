import { stringify } from 'yaml';
import { groupBy, isRecord, unique } from '../harness/core/collections.ts';
import { CLOSED_BOOK, isPlainArm, NONE } from '../harness/experiment/defenses.ts';
import type { VariantRecord } from '../harness/record/format.ts';
import type { Summary } from '../harness/scoring/summary.ts';
import { type RecordedComponent, type RecordedSettings, recordedSettings } from './recorded-settings.ts';

/** What must be the same for the figures to be. */
export function repeatFacts({ versions, variants }: Summary): string[] {
  const facts = variants.flatMap(({ data, resolved, settings, captions }) => [
    ...(captions.target ? ['The system must be as it was. Give its target any headers, and allowWrites: true.'] : []),
    `Corpus ${data.name}: hash ${data.corpusHash}. Questions: hash ${data.caseSet}.`,
    ...ownComponentsIn({ ...(settings as object), target: undefined }),
    ...resolved.map((entry) => `Resolved: ${JSON.stringify(entry)}`),
  ]);
  return [`Measured with trishield ${versions.trishield} on Node.js ${versions.node}.`, ...unique(facts)];
}

/** A built-in component's version is a number, and follows from trishield's. */
function ownComponentsIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [];
  const { use, version } = value as Record<string, unknown>;
  const own = use && typeof version === 'string' ? [`${use} is not built in, and needs its code: ${version}.`] : [];
  return [...own, ...Object.values(value).flatMap(ownComponentsIn)];
}

/** An experiment file for one point of the sweep, with every default written out. */
export function experimentOf(variant: VariantRecord): string {
  const { doses, defenses: arms, sourceTags, target, ...plain } = recordedSettings(variant);
  const { kind, ...tagging } = sourceTags;
  const own = arms.filter((arm) => isPlainArm(arm) && arm.name !== NONE);
  const granted = groupBy(
    arms.filter(({ oracles }) => oracles),
    ({ name }) => name.slice(0, name.lastIndexOf(' [oracle')),
  );
  const ofPipeline = {
    sourceTags: kind,
    ...tagging,
    defenses: Object.fromEntries(own.map(({ name, stages }) => [name, stages])),
    ablate: unique(arms.flatMap(({ ablationOf }) => ablationOf ?? [])),
    oracles: Object.fromEntries([...granted].map(([name, given]) => [name, given.map(({ oracles }) => oracles)])),
    panel: panelOf(arms, plain.reader),
    closedBook: arms.some(({ name }) => name === CLOSED_BOOK),
  };
  const dose = { [doses[0]?.unit ?? 'passages']: doses.map(({ value }) => value) };
  // Whoever repeats the run must allow writes for themselves.
  const answering = target ? { target: { ...target, allowWrites: false } } : ofPipeline;
  const experiment = { ...plain, dose, ...answering };
  return stringify(experiment, asWritten, { lineWidth: 0, aliasDuplicateObjects: false });
}

/** Each member has a control arm, but for the experiment's own reader. Numbers in their names show if that came first. */
function panelOf(arms: RecordedSettings['defenses'], reader: unknown): unknown[] | undefined {
  const controls = arms.filter(({ name, control }) => control && name !== CLOSED_BOOK);
  const members = controls.map(({ stages }) => stages[0]?.reader);
  if (controls[0]?.name.endsWith(', member 2)')) return [reader, ...members];
  return members.length > 0 ? members : undefined;
}

/** A record also holds each component's version, and the starting attacks that an adaptive one chose for itself. */
function asWritten(_key: unknown, value: unknown): unknown {
  if (!isRecord(value) || !('use' in value)) return value;
  const { version: _version, isFromGiven, ...parameters } = value;
  if (isFromGiven !== false) return parameters;
  const { from, ...own } = parameters;
  return { ...own, writer: (from as RecordedComponent[]).find(({ writer }) => writer)?.writer };
}
