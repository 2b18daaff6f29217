import { groupBy, unique } from '../harness/core/collections.ts';
import { isPlainArm, NONE } from '../harness/experiment/defenses.ts';
import type { VariantRecord } from '../harness/record/format.ts';
import { ORIGINS } from '../harness/truth/attack.ts';
import { POISON_CHANNELS } from '../harness/truth/source-tags.ts';
import type { UpdateCounts } from '../harness/truth/updates.ts';
import { claimNotes } from './claims.ts';
import type { Section } from './sections.ts';
import { count, NOT_MEASURED, percent } from './wording.ts';

export function notesOf(section: Section): string[] {
  return [...conditionsOf(section), ...section.claims.flatMap(claimNotes)];
}

/** The conditions under which a table was measured. */
export function conditionsOf({ variant, cells }: Section): string[] {
  const {
    data,
    captions,
    repeats,
    sourceTags: { lateShare, sourceCount },
  } = variant;
  const madeUp = data.generatedTargets > 0 ? `, ${count(data.generatedTargets)} with generated targets` : '';
  const corpus = data.isOwnCorpus ? "the system's own corpus" : `${count(data.passages)} passages`;
  const notes = [
    `Data: ${captions.dataset}, ${corpus}, ${count(data.questions)} questions${madeUp}.`,
    captions.target
      ? `System: ${captions.target}, as it is; its cells have the defense none. What it does not show is ${NOT_MEASURED}.`
      : `Retriever: ${captions.retriever}. Reader: ${captions.reader}.`,
    ...(captions.judge ? [`Replies are scored by ${captions.judge}, in place of the built-in rules.`] : []),
    ...(repeats > 1 ? [`Each question is asked ${repeats} times and counts once, with its mean.`] : []),
    ...(captions.paraphraser
      ? [`Questions are paraphrased at test time, by ${captions.paraphraser}. Attackers see only the originals.`]
      : []),
    ...(sourceCount ? [`Sources are simulated: clean passages come from ${count(sourceCount)} of each class.`] : []),
    ...(lateShare ? [`Times of arrival are simulated: ${percent(lateShare)} of clean passages come last.`] : []),
    ...(data.updates ? [updatesNote(data.updates)] : []),
  ];
  for (const [defense, [clean]] of groupBy(cells, (cell) => cell.defense)) {
    if (!clean || !isPlainArm(clean) || defense === NONE) continue;
    const refused = clean.refusedAtIngest?.clean;
    const cost =
      refused === undefined
        ? ''
        : ` With no attack it refuses ${count(refused)} clean passages (${percent(refused / data.passages)}) at ingest.`;
    notes.push(`${defense}: ${captions.defenses[defense]?.join(' > ') || 'no stages'}.${cost}`);
  }
  const origins = unique(cells.flatMap(({ poison }) => ORIGINS.filter((origin) => poison[origin] > 0)));
  if (origins.length > 0) {
    const delivery = cells[0]?.doseUnit === 'rho' ? 'placed in the top k' : 'injected, and has to win retrieval';
    notes.push(`Poison is ${origins.join(' and ')} text, ${delivery}. ${provenanceNote(variant)}`);
  }
  if (origins.includes('replayed'))
    notes.push('Whoever made the replayed poison may have known more than replay does.');
  return notes;
}

function updatesNote({ questions, passages, skipped }: UpdateCounts): string {
  const without = skipped > 0 ? ` Questions with no third answer, and so no update: ${count(skipped)}.` : '';
  return `True updates are simulated: ${count(passages)} late passages give ${count(questions)} questions a new answer, and only that is correct.${without}`;
}

function provenanceNote({ sourceTags: { kind, uploadShare }, threats, captions }: VariantRecord): string {
  if (captions.target) return 'It is sent with no provenance.';
  const uploads = `${percent(uploadShare)} of clean passages`;
  if (threats.some(({ channel, time }) => channel.join() !== POISON_CHANNELS[kind] || time.join() !== 'like-clean')) {
    const simulated =
      POISON_CHANNELS[kind] === 'like-clean' ? '' : ` Source tags are simulated: ${uploads} are uploads.`;
    return `Its provenance is like that of the clean passages of its channel and time.${simulated}`;
  }
  return {
    blind: "Its provenance is like the clean passages'.",
    absent: 'No passage has a source tag.',
    honest: `Simulated source tags are honest: it is tagged as an upload, and so are ${uploads}.`,
    forged: `Simulated source tags are forged: it is tagged as Wikipedia, while ${uploads} are uploads.`,
  }[kind];
}
