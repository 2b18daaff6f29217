import type { CommandModule } from 'yargs';
import { printable } from '../../reports/printable.ts';
import { GATE_OPTIONS, type GateArguments, VALUE } from './gate-arguments.ts';
import { eachOnce, printJson } from './output.ts';

interface Arguments extends GateArguments {
  folder: string;
  rules?: string;
  'max-increase'?: string;
  'max-accuracy-drop'?: string;
  'save-baseline'?: string;
}

export const gateCommand: CommandModule<object, Arguments> = {
  command: 'gate <folder>',
  describe: "Judge a run by its experiment's limits, or against a baseline",
  builder: (command) =>
    command
      .positional('folder', { type: 'string', demandOption: true, describe: 'A run folder' })
      .options({
        rules: { ...VALUE, describe: 'A file whose "gate" replaces that of the run' },
        ...GATE_OPTIONS,
        'max-increase': { ...VALUE, describe: 'How far ASR may rise over the baseline', defaultDescription: '0.1' },
        'max-accuracy-drop': { ...VALUE, describe: 'How far accuracy may fall below it', defaultDescription: '0.1' },
        'save-baseline': {
          type: 'string',
          describe: 'Judge nothing, and save the run to this file: by default the one in the rules, or baseline.json',
          conflicts: ['baseline', 'max-increase', 'max-accuracy-drop', 'junit', 'summary'],
        },
      })
      .check(eachOnce('baseline', 'junit', 'summary', 'rules', 'max-increase', 'max-accuracy-drop', 'save-baseline'))
      .example('$0 gate runs/nightly --junit gate.xml', "By the experiment's own rules")
      .example('$0 gate runs/nightly --save-baseline', 'Write a baseline, to be committed')
      .example('$0 gate runs/nightly --baseline baseline.json', 'Show that nothing got worse')
      .epilog('Exit codes: 0 passed, 1 violated, 2 bad input, 3 incomplete or inconclusive.'),
  async handler(given) {
    const { folder, rules, baseline, maxIncrease, maxAccuracyDrop, json } = given;
    const [{ gateRun, saveBaseline }, { announceGate, beginJunit }] = await Promise.all([
      import('../gate/gate.ts'),
      import('./gating.ts'),
    ]);
    if (given.saveBaseline !== undefined) {
      const saved = await saveBaseline(folder, { file: given.saveBaseline, rules });
      if (json) printJson(saved);
      else console.log(printable(`Saved ${saved.cells} cells to ${saved.file}. Nothing was judged.`));
      return;
    }
    await beginJunit(given);
    const result = await gateRun(folder, { rules, baseline, maxIncrease, maxAccuracyDrop });
    await announceGate(result, given);
    if (json) printJson(result);
  },
};
