import { defineConfig } from "@playwright/test";
import { launchOptions } from "./chromium.ts";

// The limits only catch a hang. Speed is the benchmark's business.
export default defineConfig({
  testDir: "tests",
  outputDir: "../build/web/test-results",
  reporter: "list",
  workers: 1,
  forbidOnly: true,
  timeout: 600_000,
  expect: { timeout: 90_000 },
  use: {
    launchOptions,
    viewport: { width: 1440, height: 900 },
    actionTimeout: 90_000,
    offline: true,
    screenshot: "only-on-failure",
  },
});
