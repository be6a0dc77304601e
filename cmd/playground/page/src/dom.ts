export type Child = Node | string | false | null | undefined;

function present(children: Child[]): (Node | string)[] {
  return children.filter((child): child is Node | string => Boolean(child));
}

/** Makes an element. A string becomes a text node, so a user's text is never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made: HTMLElementTagNameMap[Tag] = Object.assign(document.createElement(tag), properties);
  made.append(...present(children));
  return made;
}

export function button(className: string, onclick: () => void, ...children: Child[]): HTMLButtonElement {
  return element("button", { type: "button", className, onclick }, ...children);
}

/** A button that is one of several, of which one is the current one. */
export function choice(className: string, current: boolean, onclick: () => void, ...children: Child[]): HTMLButtonElement {
  return Object.assign(button(className, onclick, ...children), { ariaCurrent: String(current) });
}

export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

/** Replaces an element's children. If one of its buttons had the focus, the one now in that place gets it. */
export function fill(parent: HTMLElement, ...children: Child[]): void {
  const buttons = (): HTMLElement[] => [...parent.querySelectorAll<HTMLElement>("button")];
  const focused: number = buttons().indexOf(document.activeElement as HTMLElement);
  parent.replaceChildren(...present(children));
  buttons()[focused]?.focus();
}

/** Says why a panel has nothing to show. */
export function blank(tone: string, title: string, detail: string, ...actions: Child[]): HTMLElement {
  return element("div", { className: `blank ${tone}` }, element("strong", {}, title), element("p", {}, detail), ...actions);
}

export function count(n: number, noun: string): string {
  return `${n} ${noun}${n === 1 ? "" : "s"}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
