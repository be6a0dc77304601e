import { type Child, button, byId, element, fill, messageOf } from "./dom";

const box: HTMLElement = byId("notice");
const shownMilliseconds: number = 8000;
let timer: number = 0;

export function dismiss(): void {
  box.replaceChildren();
}

/** Tells the result of an action. With an undo, it stays until it is dismissed. */
export function notify(text: string, undo?: () => void): void {
  const undoButton: Child = undo && button("", (): void => (dismiss(), undo()), "Undo");
  fill(box, element("span", {}, text), undoButton, button("", dismiss, "Dismiss"));
  clearTimeout(timer);
  if (!undo) timer = setTimeout(dismiss, shownMilliseconds);
}

/** Runs what a user asked for, and says so if it fails. */
export function attempt(action: () => Promise<void>): void {
  action().catch((error: unknown): void => notify(messageOf(error)));
}

export function copy(what: string, text: string): void {
  attempt(async (): Promise<void> => {
    await navigator.clipboard.writeText(text);
    notify(`Copied ${what}.`);
  });
}

export function save(name: string, type: string, text: string): void {
  const href: string = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name.split("/").at(-1)! }).click();
  URL.revokeObjectURL(href);
}
