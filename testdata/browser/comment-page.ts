import { marked } from "marked";
import type { Mermaid } from "mermaid";
import type { Browser, Page } from "playwright-core";

declare const mermaid: Mermaid;

export type Theme = "light" | "dark";

/** The width of a comment's text on a pull request, in pixels. */
const columnWidth: number = 700;

/** Opens an offline page that is styled like a GitHub comment, with one release of Mermaid loaded. */
export async function openCommentPage(browser: Browser, mermaidPackage: string): Promise<Page> {
  const page: Page = await browser.newPage({ offline: true, viewport: { width: columnWidth + 32, height: 200 } });
  await page.setContent(`<!doctype html><body style="margin: 0"><main class="markdown-body" style="padding: 16px; font-size: 14px">`);
  await page.addStyleTag({ path: "node_modules/github-markdown-css/github-markdown.css" });
  await page.addScriptTag({ path: `node_modules/${mermaidPackage}/dist/mermaid.min.js` });
  return page;
}

/** Shows Markdown with its diagrams drawn. It rejects if Mermaid cannot parse one. */
export async function showComment(page: Page, markdown: string, theme: Theme): Promise<void> {
  await page.emulateMedia({ colorScheme: theme });
  await page.evaluate(
    async ({ html, theme }: { html: string; theme: Theme }): Promise<void> => {
      document.querySelector("main")!.innerHTML = html;
      mermaid.initialize({ startOnLoad: false, theme: theme === "dark" ? "dark" : "default" });
      for (const [index, block] of document.querySelectorAll("code.language-mermaid").entries()) {
        const { svg } = await mermaid.render(`diagram${index}`, block.textContent);
        block.parentElement!.outerHTML = `<p align="center">${svg}</p>`;
      }
    },
    { html: await marked.parse(markdown), theme },
  );
}

/** What a reader sees of the page's diagram. */
export interface Picture {
  /** The text of each node, in the order of their ids. */
  nodes: string[];
  edgeLabels: string[];
  /** The text of each label that spills out of its box or lies over another node. */
  obscured: string[];
  /** How far the picture shrank to fit the column; 1 is not at all. */
  scale: number;
}

export function readPicture(page: Page): Promise<Picture> {
  return page.evaluate((): Picture => {
    const svg: SVGSVGElement = document.querySelector("main svg")!;
    // Mermaid 11 writes labels as HTML in a foreignObject, and later releases as SVG text.
    const id = (node: Element): number => Number(/\bn(\d+)/.exec(node.getAttribute("data-id") ?? node.id)![1]);
    const nodes: Element[] = [...svg.querySelectorAll("g.node")].sort((a, b) => id(a) - id(b));
    const textBox = (node: Element): DOMRect => {
      const range: Range = document.createRange();
      range.selectNodeContents(node.querySelector(".nodeLabel, text")!);
      return range.getBoundingClientRect();
    };
    const overlap = (a: DOMRect, b: DOMRect): boolean => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const frame = (node: Element): Element => node.querySelector("foreignObject") ?? node.querySelector("rect, polygon, path")!;
    const obscured = (node: Element): boolean =>
      textBox(node).width > frame(node).getBoundingClientRect().width + 1 ||
      nodes.some((other) => other !== node && overlap(textBox(node), other.getBoundingClientRect()));
    const text = (element: Element): string => element.textContent;
    return {
      nodes: nodes.map(text),
      edgeLabels: [...svg.querySelectorAll("g.edgeLabel")].map(text).filter(Boolean),
      obscured: nodes.filter(obscured).map(text),
      scale: svg.getBoundingClientRect().width / svg.viewBox.baseVal.width,
    };
  });
}
