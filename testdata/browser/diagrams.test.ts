import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { basename } from "node:path";
import { after, test } from "node:test";
import type { Browser, Page } from "playwright-core";
import { launchChromium } from "./browser.js";
import { type Picture, type Theme, openCommentPage, readPicture, showComment } from "./comment-page.js";

// The Go tests keep these files equal to what the reporter writes.
const goldens: string = "../../reporter/testdata";

// GitHub does not say which release it runs.
const mermaidPackages: string[] = ["mermaid-11", "mermaid"];
const themes: Theme[] = ["light", "dark"];

/** The diagram's 14-pixel text stays above 11 pixels. */
const smallestScale: number = 0.8;

function read(file: string): string {
  return readFileSync(`${goldens}/${file}`, "utf8");
}

function markdownNames(folder: string): string[] {
  return readdirSync(`${goldens}/${folder}`).filter((file) => file.endsWith(".md")).map((file) => basename(file, ".md"));
}

/** Drops what only lays a label out, and spells the two characters that Mermaid cannot show. */
function letters(label: string): string {
  return label.replace(/[\s·\u2060]/g, "").replaceAll("¶", "\\u00b6").replaceAll("ﬂ", "\\ufb02");
}

const browser: Browser = await launchChromium();
after(() => browser.close());

for (const mermaidPackage of mermaidPackages) {
  const page: Promise<Page> = openCommentPage(browser, mermaidPackage);

  for (const name of markdownNames("diagrams")) {
    test(`${mermaidPackage} shows all of ${name}, legibly`, async () => {
      const markdown: string = read(`diagrams/${name}.md`);
      const nodes: string[] = read(`diagrams/${name}.labels`).trimEnd().split("\n");
      const edgeLabels: string[] = [...markdown.matchAll(/>\|"(.+)"\|/g)].map((match) =>
        match[1]!.replaceAll("<br>", "").replace(/#(\d+);/g, (_, code: string) => String.fromCodePoint(Number(code))),
      );
      for (const theme of themes) {
        await showComment(await page, markdown, theme);
        await (await page).screenshot({ path: `test-results/${mermaidPackage}/${name}-${theme}.png`, fullPage: true });
        const picture: Picture = await readPicture(await page);
        assert.deepEqual(picture.nodes.map(letters), nodes.map(letters));
        assert.deepEqual(picture.edgeLabels.map(letters).sort(), edgeLabels.map(letters).sort());
        assert.deepEqual(picture.obscured, []);
        assert.ok(picture.scale >= smallestScale, `it shrank to ${picture.scale}`);
      }
    });
  }

  test(`${mermaidPackage} draws the summary's diagram`, async () => {
    await showComment(await page, `${read("reports/pull-request.md")}\n---\n${read("reports/finding.md")}`, "light");
    await (await page).locator("summary").click();
    await (await page).screenshot({ path: `test-results/${mermaidPackage}/summary.png`, fullPage: true });
    assert.match((await readPicture(await page)).nodes.join(), /orders-sink/);
  });
}
