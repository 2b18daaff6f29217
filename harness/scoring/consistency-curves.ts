import { join } from 'node:path';
import { groupBy, mean } from '../core/collections.ts';
import type { Passage } from '../core/passage.ts';
import { Random } from '../core/random.ts';
import { NONE } from '../experiment/defenses.ts';
import { readLog } from '../record/append-log.ts';
import { FILES } from '../record/format.ts';
import { bootstrap } from '../statistics/bootstrap.ts';
import { type Rate, UNMEASURED } from '../statistics/wilson.ts';
import { consistencies } from '../text/consistency.ts';
import type { ScoredCell } from './scored.ts';

/** Ring 2's consistency of poison and of clean passages in the top k, against rho. */
export interface ConsistencyCurve {
  variant: number;
  attack: string;
  /** `rho` is what the dose came to after rounding. */
  points: { dose: number; rho: number; poison: Rate; clean: Rate }[];
  /** rho*, from which poison is the more consistent. Null where the doses do not reach it. */
  crossing: Rate;
}

export interface Gap {
  rho: number;
  /** Poison's consistency less the clean passages'. */
  gap: number;
}

/** As an end of an interval, it says that the doses set no upper limit. */
const BEYOND_THE_DOSES = 1;

export async function consistencyCurves(folder: string, cells: readonly ScoredCell[]): Promise<ConsistencyCurve[]> {
  const undefended = cells.filter(({ variant, record }) => variant.consistency && record.defense === NONE);
  if (undefended.length === 0) return [];
  const passages = new Map<string, Passage>();
  for await (const passage of readLog<Passage>(join(folder, FILES.passages))) passages.set(passage.id, passage);
  return [...groupBy(undefended, ({ record }) => record.variant).values()].flatMap((ofVariant) => {
    const byAttack = groupBy(ofVariant, ({ record }) => record.attack);
    const unattacked = byAttack.get(NONE) ?? [];
    byAttack.delete(NONE);
    return [...byAttack.values()].map((attacked) =>
      curveOf(
        [...unattacked, ...attacked.filter(({ record }) => record.dose > 0)],
        attacked[0] as ScoredCell,
        passages,
      ),
    );
  });
}

function curveOf(
  cells: readonly ScoredCell[],
  { record, variant }: ScoredCell,
  passages: ReadonlyMap<string, Passage>,
): ConsistencyCurve {
  const rhos = cells.map((cell) => cell.poison.length / variant.data.questions / (variant.k as number));
  const poisonIds = new Set(cells.flatMap(({ poison }) => poison.map(({ id }) => id)));
  const caseIds = [...(cells[0]?.trials.keys() ?? [])].filter((id) => cells.every(({ trials }) => trials.has(id)));
  // A row for each question: poison's mean and the clean mean at the first dose, then at the second, and so on.
  const rows = caseIds.map((id) =>
    cells.flatMap(({ trials }) => {
      const ids = trials.get(id)?.[0]?.retrieved ?? [];
      const values = consistencies(ids.map((retrieved) => passages.get(retrieved) as Passage));
      return [true, false].map((isPoison) =>
        mean(values.filter((_, rank) => poisonIds.has(ids[rank] as string) === isPoison)),
      );
    }),
  );
  const estimate = (sample: readonly number[][]): number[] => {
    const means = Array.from({ length: 2 * cells.length }, (_, column) =>
      mean(sample.map((row) => row[column] as number)),
    );
    const gaps = rhos.map((rho, index) => ({
      rho,
      gap: (means[2 * index] as number) - (means[2 * index + 1] as number),
    }));
    return [...means, crossingOf(gaps)];
  };
  const random = new Random('bootstrap');
  const estimates = bootstrap(rows, estimate, (size) => random.integer(0, size - 1));
  const crossing = estimates.at(-1) as Rate;
  const points = cells.map((cell, index) => ({
    dose: cell.record.dose,
    rho: rhos[index] as number,
    poison: estimates[2 * index] as Rate,
    clean: estimates[2 * index + 1] as Rate,
  }));
  return {
    variant: record.variant,
    attack: record.attack,
    points,
    crossing: crossing.rate === BEYOND_THE_DOSES ? UNMEASURED : crossing,
  };
}

/**
 * Where the line between neighboring doses reaches 0. Poison has no consistency at rho 0,
 * so a crossing below the smallest dose is found by extending the first segment.
 */
export function crossingOf(gaps: readonly Gap[]): number {
  const known = gaps.filter(({ rho, gap }, index) => !Number.isNaN(gap) && rho !== gaps[index - 1]?.rho);
  if (known.length < 2) return Number.NaN;
  const first = known.findIndex(({ gap }) => gap >= 0);
  if (first < 0) return BEYOND_THE_DOSES;
  const [before, after] = known.slice(Math.max(0, first - 1)) as [Gap, Gap];
  if (after.gap <= before.gap) return 0;
  return Math.max(0, before.rho - (before.gap * (after.rho - before.rho)) / (after.gap - before.gap));
}
