import { execFileSync } from "node:child_process";
import { type Browser, chromium } from "playwright-core";

/** Starts the chromium that is on PATH. */
export function launchChromium(): Promise<Browser> {
  const executablePath: string = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}
