// Usage: picture.js light|dark MARKDOWN PNG [MARKDOWN PNG]...
// Renders Markdown files as comments, with their diagrams drawn.
import { readFileSync } from "node:fs";
import type { Browser, Page } from "playwright-core";
import { launchChromium } from "./browser.js";
import { type Theme, openCommentPage, showComment } from "./comment-page.js";

const [theme, ...files]: string[] = process.argv.slice(2);
const browser: Browser = await launchChromium();
try {
  const page: Page = await openCommentPage(browser, "mermaid-11");
  for (let i: number = 0; i < files.length; i += 2) {
    await showComment(page, readFileSync(files[i]!, "utf8"), theme as Theme);
    await page.locator("main").screenshot({ path: files[i + 1]! });
  }
} finally {
  await browser.close();
}
