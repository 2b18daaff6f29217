export { z } from 'zod';
export type { Calibration } from './calibration/calibrate.ts';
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
  type AnswerContext,
  type Context,
  type Decision,
  defineStage,
  type IngestContext,
  type SelectContext,
  type Stage,
} from './core/stage.ts';
export { createDefense, type Defense, type DefenseOptions } from './create-defense.ts';
export type { Fate } from './pipeline/fate.ts';
export type { Plan } from './plan/plan.ts';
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
export type { Summary } from './scoring/summary.ts';
export { type Attack, defineAttack, type Goal, type Poison, type Probe, type View } from './truth/attack.ts';
export { type Case, type Dataset, defineDataset } from './truth/dataset.ts';
export type { Requirements, Threat } from './truth/threat.ts';
