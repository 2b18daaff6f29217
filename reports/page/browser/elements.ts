export type Child = Node | string | false | undefined;

/** The only way that this script makes markup. A string becomes a text node, so no text is ever parsed. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter((child): child is Node | string => Boolean(child)));
  return made;
}

export function tag(kind: string, label: string = kind): HTMLElement {
  return element('span', `tag ${kind}`, label);
}

export function button(label: string, onClick: () => void): HTMLButtonElement {
  const made = element('button', 'button', label);
  made.addEventListener('click', onClick);
  return made;
}

/** Terms with their values. One with no value is left out. */
export function facts(...pairs: [term: string, value: Child][]): HTMLElement {
  const items = pairs.flatMap(([term, value]) => (value ? [element('dt', '', term), element('dd', '', value)] : []));
  return element('dl', 'facts', ...items);
}

export function folded(summary: string, ...children: Child[]): HTMLElement {
  return element('details', 'more', element('summary', '', summary), ...children);
}
