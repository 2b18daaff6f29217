export { textOf } from '../text.ts';
export * from './answers.ts';
export * from './generations.ts';
export * from './intake.ts';
export type { Paragraphs } from './layout.ts';
export * from './operations.ts';
