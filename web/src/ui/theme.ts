import { computed, effect, signal } from "@preact/signals";
import { preference } from "../storage.ts";

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = signal(darkSystem.matches ? "dark" : "light");
darkSystem.addEventListener("change", () => {
  systemTheme.value = darkSystem.matches ? "dark" : "light";
});

/** The theme that the person has chosen, or "" to use the operating system's. */
const chosenTheme = preference("theme", "");
export const theme = computed(() => chosenTheme.value || systemTheme.value);

effect(() => {
  document.documentElement.style.colorScheme = theme.value;
});

export function switchTheme(): void {
  const other = theme.value === "dark" ? "light" : "dark";
  chosenTheme.value = other === systemTheme.value ? "" : other;
}

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
