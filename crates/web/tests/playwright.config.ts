import { join } from "node:path";
import { defineConfig } from "@playwright/test";
import { chromium, site, workspace } from "./places";

const ADDRESS = "127.0.0.1:8765";

export default defineConfig({
  outputDir: join(workspace, "target/web/test-results"),
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    baseURL: `http://${ADDRESS}/`,
    actionTimeout: 20_000,
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: {
      executablePath: chromium(),
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
      ],
    },
  },
  projects: [
    { name: "desktop", testMatch: "jobs/*", use: { viewport: { width: 1360, height: 860 } } },
    {
      name: "phone",
      testMatch: "jobs/*",
      use: {
        viewport: { width: 390, height: 844 },
        isMobile: true,
        hasTouch: true,
        colorScheme: "dark",
      },
    },
    { name: "modules", testMatch: "modules/*.test.ts" },
    { name: "bench", testMatch: "modules/*.bench.ts" },
  ],
  webServer: {
    command: `npx esbuild --serve=${ADDRESS} --servedir="${site}" --log-level=warning`,
    url: `http://${ADDRESS}/`,
  },
});
