export { z } from 'zod';
export type { Calibration } from './calibration/calibrate.ts';
export { checkContract } from './check-contract.ts';
export type { Access, Requester } from './core/access.ts';
export type { Component, Fields, Setup } from './core/component.ts';
export { InputError } from './core/errors.ts';
export type { Model, ModelChoice, Models } from './core/models.ts';
export {
  ABSTENTION,
  type Answer,
  type Candidate,
  type Document,
  type Hit,
  type Passage,
  type Provenance,
  type Query,
  type TrustClass,
} from './core/passage.ts';
export type { Meter, Progress } from './core/progress.ts';
export type { Random } from './core/random.ts';
export { defineReader, type Reader } from './core/reader.ts';
export {
  defineRetriever,
  type Index,
  type Overlay,
  type Ranking,
  type Retriever,
  type Segmented,
} from './core/retriever.ts';
export {
  type AnswerContext,
  type Context,
  type Decision,
  defineStage,
  type IngestContext,
  type SelectContext,
  type Stage,
} from './core/stage.ts';
export { defineTarget, type Target, type TargetDocument, type TargetReply } from './core/target.ts';
export { createDefense, type Defense, type DefenseOptions } from './create-defense.ts';
export type { Check } from './gate/checks.ts';
export { compareRuns, type RunComparison } from './gate/compare.ts';
export { type GateOptions, type GateResult, gateRun, saveBaseline } from './gate/gate.ts';
export type { AnswerRecord } from './knowledge/asking/answer-log.ts';
export type { Citation, GovernedAnswer } from './knowledge/asking/ask.ts';
export type { Diff } from './knowledge/diff.ts';
export type { SourceDocument } from './knowledge/document.ts';
export type { IngestOptions } from './knowledge/intake/delivery.ts';
export type { IngestReport } from './knowledge/intake/ingest.ts';
export type { KnowledgeBase } from './knowledge/knowledge-base.ts';
export type { Signal } from './knowledge/monitoring/signals.ts';
export type { Status } from './knowledge/monitoring/status.ts';
export type { ChunkRecord, DocumentRecord } from './knowledge/provenance.ts';
export type { PublishReport } from './knowledge/publishing/publish.ts';
export { DamageError } from './knowledge/storage/files.ts';
export type { Traceback } from './knowledge/traceback.ts';
export { createKnowledgeBase, type KnowledgeBaseOptions, openKnowledgeBase } from './open-knowledge-base.ts';
export type { Fate } from './pipeline/fate.ts';
export type { Plan } from './plan/plan.ts';
export { reportRun, rescoreRun } from './report-run.ts';
export { exactRanking } from './retrieval/exact-ranking.ts';
export { type Pairwise, pairwiseRetriever } from './retrieval/pairwise.ts';
export type { DefendedAnswer, OwnPassage } from './run/own-passages.ts';
export {
  calibrateExperiment,
  type PlanOptions,
  planExperiment,
  type RunOptions,
  runExperiment,
  runScenario,
} from './run-experiment.ts';
export { type Arm, type ArmContext, defineScenario, type Measure, type Scenario } from './scenario/scenario.ts';
export type { ScenarioSummary } from './scenario/summary.ts';
export type { CellSummary } from './scoring/cell-summary.ts';
export type { Outcome } from './scoring/outcome.ts';
export { type AnswerKey, defineScorer, type Scorer } from './scoring/scorer.ts';
export type { Summary } from './scoring/summary.ts';
export { type Attack, defineAttack, type Goal, type Poison, type Probe, type View } from './truth/attack.ts';
export { type Case, type Dataset, defineDataset } from './truth/dataset.ts';
export type { Requirements, Threat } from './truth/threat.ts';
