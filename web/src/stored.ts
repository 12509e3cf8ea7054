import { effect, type Signal, signal } from "@preact/signals";

/** A signal that outlasts a reload. Where the browser forbids storage, it lasts for the visit. */
export function stored<Value>(name: string, initial: Value): Signal<Value> {
  const key = `hanoi.${name}`;
  const value = signal(initial);
  try {
    const found = JSON.parse(localStorage.getItem(key) ?? "null");
    if (found !== null && typeof found === typeof initial) value.value = found;
  } catch {}
  effect(() => {
    const text = JSON.stringify(value.value);
    try {
      localStorage.setItem(key, text);
    } catch {}
  });
  return value;
}
