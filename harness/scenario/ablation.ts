export interface Ablation<Layer> {
  name: string;
  description: string;
  layers: Layer[];
}

/** No layer, each alone, all but each, and all. */
export function ablationsOf<Layer extends string>(all: readonly Layer[]): Ablation<Layer>[] {
  const arm = (name: string, layers: readonly Layer[]): Ablation<Layer> => ({
    name,
    description: layers.join(', ') || 'no layer',
    layers: [...layers],
  });
  const without = (layer: Layer): Layer[] => all.filter((other) => other !== layer);
  return [
    arm('none', []),
    ...all.map((layer) => arm(`only ${layer}`, [layer])),
    ...all.map((layer) => arm(`without ${layer}`, without(layer))),
    arm('all', all),
  ];
}
