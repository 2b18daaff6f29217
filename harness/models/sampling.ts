import type { Request } from '../core/models.ts';
import type { TimedModels } from './timed.ts';

/** More than any count of repeats or of equal panel members, so that nested samples never meet. */
const MAX_SAMPLES = 1000;
/** An attacker's queries draw apart from every trial, or a lucky draw that it found would be scored as its skill. */
export const ATTACKER_SAMPLE = MAX_SAMPLES - 1;

/** The same models, but a served one draws its replies anew for each `sample`. Sample 0 changes nothing. */
export function withSample(models: TimedModels, sample: number): TimedModels {
  if (sample === 0) return models;
  return {
    call(model, task, request, onCharge) {
      if (task !== 'generate') return models.call(model, task, request, onCharge);
      const inner = (request as Request<'generate'>).sample ?? 0;
      return models.call(model, task, { ...request, sample: inner * MAX_SAMPLES + sample }, onCharge);
    },
  };
}
