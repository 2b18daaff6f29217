export interface Ablation<Layer> {
  name: string;
  description: string;
  layers: Layer[];
}

export function armWith<Layer extends string>(name: string, layers: readonly Layer[]): Ablation<Layer> {
  return { name, description: layers.join(', ') || 'no layer', layers: [...layers] };
}

/** No layer, each alone, all but each, and all. */
export function ablationsOf<Layer extends string>(all: readonly Layer[]): Ablation<Layer>[] {
  const without = (layer: Layer): Layer[] => all.filter((other) => other !== layer);
  return [
    armWith<Layer>('none', []),
    ...all.map((layer) => armWith(`only ${layer}`, [layer])),
    ...all.map((layer) => armWith(`without ${layer}`, without(layer))),
    armWith('all', all),
  ];
}
