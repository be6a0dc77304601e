import { byId } from "./dom";

const system: MediaQueryList = matchMedia("(prefers-color-scheme: dark)");

export function isDark(): boolean {
  return document.documentElement.style.colorScheme === "dark";
}

/** Follows the system until the button is pressed. The choice is not stored. */
export function followTheme(onChange: () => void): void {
  const set = (dark: boolean): void => {
    document.documentElement.style.colorScheme = dark ? "dark" : "light";
    byId("theme").ariaPressed = String(dark);
    onChange();
  };
  system.onchange = (): void => set(system.matches);
  byId("theme").onclick = (): void => set(!isDark());
  set(system.matches);
}
