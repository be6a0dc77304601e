import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { type Server, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { basename, dirname, extname, resolve } from "node:path";
import type { Browser, CDPSession, Locator, Page } from "playwright-core";
import { launchChromium } from "./browser.js";

export const site: string = "../../dist/playground";
const examples: string = "../../cmd/playground/examples";

export type Files = Record<string, string>;

export function exampleFiles(folder: string): Files {
  const names: string[] = readdirSync(`${examples}/${folder}`, { recursive: true, encoding: "utf8" });
  const path = (name: string): string => `${examples}/${folder}/${name}`;
  return Object.fromEntries(names.filter((name) => statSync(path(name)).isFile()).map((name) => [name, readFileSync(path(name), "utf8")]));
}

/** Writes files to a new folder, which lasts until the process exits. */
export function folderOf(files: Files): string {
  const folder: string = mkdtempSync(`${tmpdir()}/playground-`);
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(`${folder}/${name}`), { recursive: true });
    writeFileSync(`${folder}/${name}`, text);
  }
  folders.push(folder);
  return folder;
}

const folders: string[] = [];
process.on("exit", (): void => folders.forEach((folder: string): void => rmSync(folder, { recursive: true })));

export function commandLine(files: Files, ...args: string[]): string {
  return spawnSync(resolve("../../dist/connectlint"), args, { cwd: folderOf(files), encoding: "utf8" }).stdout;
}

/** Serves the built page on loopback, under a folder as GitHub Pages does. */
async function serve(log: string[]): Promise<Server> {
  const types: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".gz": "application/gzip" };
  const server: Server = createServer((request, response): void => {
    log.push(request.url!);
    const file: string = `${site}/${basename(request.url!)}`;
    if (extname(file) in types && existsSync(file)) response.writeHead(200, { "Content-Type": types[extname(file)] }).end(readFileSync(file));
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/** The playground in Chromium, with what a user does there. */
export class Playground {
  /** Each request and each error since the page loaded. */
  readonly incidents: string[] = [];
  page!: Page;
  private browser!: Browser;
  private server!: Server;

  async open(): Promise<this> {
    [this.server, this.browser] = await Promise.all([serve(this.incidents), launchChromium()]);
    const page: Page = (this.page = await this.browser.newPage({ viewport: { width: 1440, height: 900 }, permissions: ["clipboard-read", "clipboard-write"] }));
    page.setDefaultTimeout(180_000);
    await page.goto(`http://127.0.0.1:${(this.server.address() as AddressInfo).port}/connectlint/index.html`);
    await page.locator("#try:enabled, #findings [role=alert]").waitFor();
    assert.match(await page.locator("#findings").innerText(), /Nothing to check yet/);
    this.incidents.length = 0;
    // A blob is the page's own memory.
    page.context().on("request", (request): void => void (request.url().startsWith("blob:") || this.incidents.push(request.url())));
    page.on("pageerror", (error: Error): void => void this.incidents.push(String(error)));
    page.on("console", (message): void => void (message.type() === "error" && this.incidents.push(message.text())));
    return this;
  }

  async close(): Promise<void> {
    await this.browser.close();
    this.server.close();
  }

  /** Waits until the findings, and the diagram if it is on show, are those of the text. */
  async settle(): Promise<void> {
    await this.page.waitForFunction((): boolean => ![...document.querySelectorAll("[aria-busy=true]")].some((busy: Element): boolean => busy.checkVisibility()));
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(name: string | RegExp): Promise<void> {
    await this.button(name).click();
    await this.settle();
  }

  async choose(name: string): Promise<void> {
    await this.page.getByRole("radio", { name }).check();
    await this.settle();
  }

  /** Replaces the open file's text through the clipboard. */
  async paste(text: string): Promise<void> {
    await this.page.evaluate((text: string): Promise<void> => navigator.clipboard.writeText(text), text);
    await this.page.locator(".cm-content").focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.press("ControlOrMeta+v");
    await this.settle();
  }

  /** Drags files or folders from the disk onto the editor. */
  async drop(paths: string[]): Promise<void> {
    const session: CDPSession = await this.page.context().newCDPSession(this.page);
    const { x, y } = (await this.page.locator(".cm-content").boundingBox())!;
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await session.send("Input.dispatchDragEvent", { type, x: x + 20, y: y + 20, data: { items: [], files: paths, dragOperationsMask: 1 } });
    }
  }

  async waitForFile(name: string): Promise<void> {
    await this.page.locator("#tabs").getByText(name).waitFor();
    await this.settle();
  }

  async download(name: string): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(name).click()]);
    return readFileSync(await download.path(), "utf8");
  }

  async copied(name: string): Promise<string> {
    await this.page.evaluate((): Promise<void> => navigator.clipboard.writeText(""));
    await this.button(name).click();
    await this.page.locator("#notice").getByText(name.replace("Copy", "as")).waitFor();
    return this.page.evaluate((): Promise<string> => navigator.clipboard.readText());
  }

  text(selector: string): Promise<string> {
    return this.page.locator(selector).innerText();
  }

  /** Each finding as "severity file:line:column rule message", sorted. */
  findings(): Promise<string[]> {
    return this.page.locator(".finding").evaluateAll((items: Element[]): string[] =>
      items.map((item: Element): string => [".severity", ".place", ".rule", ".message"].map((part) => item.querySelector(part)!.textContent).join(" ")).sort(),
    );
  }

  async assertFindingsOf(files: Files): Promise<void> {
    const { findings }: { findings: Record<string, string>[] } = JSON.parse(commandLine(files, "check", "--format", "json"));
    assert.notEqual(findings.length, 0);
    assert.deepEqual(await this.findings(), findings.map((f): string => `${f.severity} ${f.file}:${f.line}:${f.column} ${f.rule} ${f.message}`).sort());
  }
}
