import type { Count } from "./python/api.ts";

export function grouped(count: Count | bigint | number): string {
  return BigInt(count).toLocaleString("en");
}

export function counted(count: Count | bigint | number, noun: string): string {
  return `${grouped(count)} ${noun}${BigInt(count) === 1n ? "" : "s"}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
