import type { VariantRecord } from '../harness/record/format.ts';
import { POISON_CHANNELS } from '../harness/truth/source-tags.ts';
import type { Table } from './table.ts';
import { listed } from './wording.ts';

/** Says in a table's title what was simulated, since tables get copied without their notes. */
export function markSimulated(table: Table, { sourceTags, data }: VariantRecord): Table {
  const simulated = [
    ...(POISON_CHANNELS[sourceTags.kind] !== 'like-clean' || sourceTags.sourceCount ? ['sources'] : []),
    ...(sourceTags.lateShare ? ['times'] : []),
    ...(data.updates ? ['updates'] : []),
  ];
  if (!table.title || simulated.length === 0) return table;
  return { ...table, title: `${table.title} (simulated ${listed(simulated)})` };
}
