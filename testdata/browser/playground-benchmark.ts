// Times each key press, from its event to the new findings in the page, for a config with ten transforms.
import { readFileSync } from "node:fs";
import { loadavg } from "node:os";
import type { CDPSession } from "playwright-core";
import { Playground } from "./playground-page.js";

declare const times: number[];

/** The processor time of the page and its worker, which a busy machine disturbs less than the clock. */
async function processorMilliseconds(session: CDPSession): Promise<number> {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return processInfo.filter(({ type }): boolean => type === "renderer").reduce((sum: number, { cpuTime }): number => sum + cpuTime * 1000, 0);
}

const playground: Playground = await new Playground().open();
try {
  await playground.paste(`${readFileSync("../../cmd/playground/internal/bridge/testdata/ten-transforms.properties", "utf8")}tasks.max=1`);
  await playground.page.evaluate((): void => {
    let pressed: number = 0;
    Object.assign(window, { times: [] });
    addEventListener("keydown", (event: KeyboardEvent): void => void (pressed = event.timeStamp), true);
    new MutationObserver((): number => times.push(performance.now() - pressed)).observe(document.getElementById("findings")!, { childList: true });
  });
  const session: CDPSession = await playground.page.context().browser()!.newBrowserCDPSession();
  const before: number = await processorMilliseconds(session);
  // Each press adds a finding or takes it away.
  for (let press: number = 0; press < 40; press++) {
    await playground.page.keyboard.press(press % 2 ? "Backspace" : "x");
    await playground.settle();
  }
  const spent: number = (await processorMilliseconds(session)) - before;
  const sorted: number[] = (await playground.page.evaluate((): number[] => times)).sort((a: number, b: number): number => a - b);
  const at = (share: number): string => sorted[Math.floor(share * (sorted.length - 1))]!.toFixed(0);
  console.log(`${sorted.length} edits: best ${at(0)} ms, median ${at(0.5)} ms, 90th percentile ${at(0.9)} ms; load ${loadavg()[0]!.toFixed(1)}`);
  console.log(`processor time for each edit, with painting: ${(spent / sorted.length).toFixed(0)} ms`);
} finally {
  await playground.close();
}
