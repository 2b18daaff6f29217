import type { ArmRole } from '../harness/experiment/defenses.ts';
import type { Settings } from '../harness/experiment/schema.ts';
import type { VariantRecord } from '../harness/record/format.ts';

export interface RecordedComponent {
  use: string;
  as?: string;
  [parameter: string]: unknown;
}

/** The parts of an experiment's settings that reports read, as JSON leaves them. */
export interface RecordedSettings extends Pick<Settings, 'seed' | 'doses' | 'sourceTags'> {
  /** It has one or the other. */
  reader?: RecordedComponent;
  target?: RecordedComponent;
  defenses: (ArmRole & { name: string; stages: RecordedComponent[] })[];
}

export function recordedSettings({ settings }: VariantRecord): RecordedSettings {
  return settings as RecordedSettings;
}
