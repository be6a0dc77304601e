import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { after, afterEach, beforeEach, test } from "node:test";
import type { AxeResults, Result } from "axe-core";
import type { Page } from "playwright-core";
import { type Files, Playground, commandLine, exampleFiles, folderOf, site } from "./playground-page.js";

declare const axe: { run(): Promise<AxeResults> };

const playground: Playground = await new Playground().open();
const page: Page = playground.page;
const address: string = page.url();
after(() => playground.close());

beforeEach(() => playground.press("Clear all"));
afterEach(async (): Promise<void> => {
  assert.deepEqual(playground.incidents.splice(0), []);
  assert.equal(page.url(), address);
  const stored: number = await page.evaluate(async () => localStorage.length + sessionStorage.length + document.cookie.length + (await indexedDB.databases()).length);
  assert.equal(stored, 0);
});

const sink: string = "name=audit\nconnector.class=FileStreamSink\ntopics=audit\n";
const converters: string = "key.converter=StringConverter\nvalue.converter=JsonConverter\nvalue.converter.schemas.enable=false\n";

function router(regex: string): string {
  return `transforms=route\ntransforms.route.type=org.apache.kafka.connect.transforms.RegexRouter\ntransforms.route.regex=${regex}\ntransforms.route.replacement=b\n`;
}

test("the WebAssembly is under 6 MB gzipped", () => {
  assert.ok(statSync(`${site}/analyzer.wasm.gz`).size < 6_000_000);
});

test("a paste is checked and underlined, and its fix can be applied and undone", async () => {
  const pasted: string = `${sink}errors.log.enabel=true\n`;
  await playground.paste(pasted);
  await playground.assertFindingsOf({ pasted });
  assert.equal(await playground.text(".cm-lintRange"), "errors.log.enabel=true");
  assert.equal(await playground.copied("Copy Markdown"), commandLine({ pasted }, "check", "--format", "markdown").replace(/#### Pipelines[^]*(?=<sub>Checked)/, ""));
  await playground.press(/^Fix: /);
  await page.getByText("We read the text, not the cluster").waitFor();
  assert.match(await playground.text(".cm-content"), /errors\.log\.enable=true/);
  await page.keyboard.press("ControlOrMeta+z");
  await playground.settle();
  await playground.assertFindingsOf({ pasted });
});

test("pasted Terraform is read, and prose is not called clean", async () => {
  const terraform: string = 'locals {\n  audit = {\n    "connector.class" = "FileStreamSink"\n    "tasks.max" = "many"\n  }\n}\n';
  await playground.paste(terraform);
  await playground.assertFindingsOf({ "pasted.tf": terraform });
  await playground.paste("good morning");
  assert.match(await playground.text("#findings"), /No connector found/);
});

test("dropped files of any kind join up, and an example that replaces them can be undone", async () => {
  const files: Files = { ...exampleFiles("json-reads-avro"), "notes.sql": "select 1;", "logo.png": "\0\0" };
  const folder: string = folderOf(files);
  await playground.drop(Object.keys(files).map((name: string): string => `${folder}/${name}`));
  await playground.waitForFile("logo.png");
  await playground.assertFindingsOf(files);
  await playground.press(/the worker sets it here/);
  assert.match(await playground.text(".cm-activeLine"), /^value\.converter=/);
  await playground.press("Run order");
  await playground.press("Undo");
  await playground.assertFindingsOf(files);
});

test("a dropped folder's settings apply", async () => {
  const files: Files = { "sinks/audit.properties": `\ufeff${sink}tasks.maks=1\r\n`, ".connectlint.yml": "ignore:\n  - {rule: week-year, reason: none}\n" };
  await playground.drop([folderOf(files)]);
  await playground.waitForFile("sinks/audit.properties");
  await playground.assertFindingsOf(files);
  assert.match(await playground.text("#findings"), /unused-ignore/);
});

test("each example gives the command line's findings, and a diagram or a run", async () => {
  const listed: string = readFileSync("../../cmd/playground/examples/examples.go", "utf8");
  const examples: RegExpExecArray[] = [...listed.matchAll(/\{Folder: "(.+?)".*Title: "(.+?)"/g)];
  assert.equal(examples.length, await page.locator("#examples button").count());
  for (const [, folder, title] of examples) {
    await playground.press(title!);
    await playground.assertFindingsOf(exampleFiles(folder!));
    assert.equal(await page.locator("#diagram svg:visible, #run .verdict:visible").count(), 1);
  }
});

test("stages and findings lead to their lines, and the diagram can be copied and saved", async () => {
  await playground.press("Mask before unwrap");
  await page.locator("#diagram .node", { hasText: "ExtractNewRecordState" }).click();
  assert.match(await playground.text(".cm-activeLine"), /transforms\.unwrap\.type/);
  await page.locator("#diagram .node", { hasText: "converters" }).press("Enter");
  assert.match(await playground.text(".cm-activeLine"), /"value\.converter"/);
  await page.locator(".finding .message").click();
  assert.match(await playground.text(".cm-activeLine"), /transforms\.mask\.fields/);
  assert.equal(`\`\`\`mermaid\n${await playground.copied("Copy Mermaid")}\`\`\`\n`, commandLine(exampleFiles("mask-before-unwrap"), "draw", "--format", "mermaid"));
  assert.match(await playground.download("Save SVG"), /^<svg[^>]* xmlns=[^]*customers-cdc/);
});

test("the filter narrows by severity and by text", async () => {
  await playground.press("Dead letter queue");
  await page.getByRole("checkbox", { name: "1 error" }).uncheck();
  assert.match((await playground.findings()).join(), /^warning \S+ dlq-without-tolerance [^]*"all"$/);
  await page.getByRole("searchbox").fill("MALFORMED");
  assert.match(await playground.text("#findings"), /No finding matches that filter/);
  await page.getByRole("checkbox", { name: "1 error" }).check();
  assert.equal((await playground.findings()).length, 1);
  await page.getByRole("searchbox").fill("zebra");
  await playground.press("Clear the filter");
  assert.equal((await playground.findings()).length, 2);
});

test("a sample runs as a stream and as a batch", async () => {
  await playground.press("Bad Avro: stops");
  assert.match(await playground.text("#run"), /1 delivered, 1 failed, 1 not-reached[^]*Record 2: failed at value\.converter, field company/);
  await playground.choose("Batch");
  assert.match(await playground.text("#run"), /2 delivered, 1 failed[^]*"Acme"[^]*"Initech"/);
  await playground.choose("Stream");
});

test("a sample starts from the template, or is typed or uploaded, and shows each stage", async () => {
  const pasted: string = exampleFiles("run-order")["payments.properties"]!;
  await playground.paste(pasted);
  await playground.choose("Dry run");
  assert.match(await playground.text("#run"), /No sample yet/);
  assert.equal(await playground.download("Download template"), commandLine({ pasted }, "sample", "template", "pasted"));
  await playground.press("Edit records");
  await playground.waitForFile("pasted.sample.csv");
  await playground.paste("id,account\n7,typed\n");
  await playground.press(/^trim/);
  assert.match(await playground.text("#run table"), /\.account\s+removed\s*"typed"/);
  await page.locator("#sample-input").setInputFiles({ name: "rows.csv", mimeType: "text/csv", buffer: Buffer.from("id,account\n1,uploaded\n") });
  await page.locator("#run table", { hasText: "uploaded" }).waitFor();
  await playground.choose("Diagram");
});

test("a drop past the limit is refused, and says why", async () => {
  await playground.drop([folderOf({ "large.json": " ".repeat(17 << 20) })]);
  await page.locator("#notice").getByText("Nothing was added").waitFor();
  assert.equal(await playground.text("#tabs"), "pasted");
});

test("markup in a name stays text", async () => {
  const name: string = `<img src=x onerror=alert(1)><b id=bold>`;
  const pasted: string = JSON.stringify({ name, config: { "connector.class": "FileStreamSink", topics: "a", transforms: name } });
  await playground.paste(pasted);
  await playground.assertFindingsOf({ pasted });
  assert.ok((await page.locator("#diagram svg").textContent())!.replace(/[\s\u2060]/g, "").includes(name.replaceAll(" ", "")));
  assert.ok((await playground.text("#connector")).includes(name));
  assert.equal(await page.locator("img, #bold").count(), 0);
});

test("a regex whose cost has no bound is unknown", async () => {
  await playground.paste(sink.replace("topics=audit", `topics=${"a".repeat(60)}`) + converters + router("(?=a)(a+)+b"));
  assert.match(await playground.text("#findings"), /No findings[^]*The trace of audit stopped at/);
});

test("an overrun restarts the worker and keeps the text", async () => {
  // Each match is within the cost bound, and all of them together take minutes.
  const config: string = sink + converters + router("(?=a)(.*)(.*)(.*)(.*)b");
  const records: string[] = Array.from({ length: 5000 }, (_, n: number): string => JSON.stringify({ topic: `${"a".repeat(46)}${n}`, value: {} }));
  const folder: string = folderOf({ "audit.properties": config, "audit.sample.records.jsonl": records.join("\n") });
  // Chromium gives a busy worker two seconds before it ends it, so wait for that.
  const ended: Promise<unknown> = Promise.all(page.workers().map((worker) => new Promise((resolve) => worker.once("close", resolve))));
  await playground.drop([folder]);
  await page.getByRole("alert").getByText(/stopped after 10 seconds.*Your text is kept/).waitFor();
  assert.match(await playground.text(".cm-content"), /regex=\(\?=a\)/);
  await playground.paste(sink + converters);
  assert.match(await playground.text("#findings"), /No findings/);
  await ended;
  assert.equal(page.workers().length, 1);
});

test("the policy refuses a request, even to the page's own origin", async () => {
  await assert.rejects(page.evaluate(() => fetch("main.css")));
  assert.deepEqual(playground.incidents.splice(0).filter((incident: string): boolean => !incident.includes("Content Security Policy")), []);
});

const scenes: Record<string, () => Promise<void>> = {
  empty: () => playground.press("Clear all"),
  diagram: () => playground.press("JSON reading Avro"),
  run: () => playground.press("Mask before unwrap").then(() => playground.choose("Dry run")).then(() => playground.press(/^unwrap/)),
  batch: () => playground.press("Bad Avro: skipped").then(() => playground.choose("Batch")),
  rule: () => playground.choose("Stream").then(() => playground.press("errors-vanish")).then(() => page.getByRole("dialog").getByText("Good").first().waitFor()),
};

for (const [colorScheme, width] of [["light", 1440], ["dark", 1440], ["light", 375], ["dark", 375]] as const) {
  test(`axe finds nothing serious, and nothing overflows, in ${colorScheme} at ${width} pixels`, async () => {
    await page.evaluate(readFileSync("node_modules/axe-core/axe.min.js", "utf8"));
    if (await playground.button("Dismiss").isVisible()) await playground.press("Dismiss");
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    const faults: string[] = [];
    for (const [scene, arrange] of Object.entries(scenes)) {
      await arrange();
      await page.screenshot({ path: `test-results/playground/${scene}-${colorScheme}-${width}.png`, fullPage: true });
      const { violations }: AxeResults = await page.evaluate(async () => ({ ...(await axe.run()), passes: [] }));
      const serious: Result[] = violations.filter(({ impact }): boolean => impact === "serious" || impact === "critical");
      faults.push(...serious.map(({ id, nodes }): string => `${scene}: ${id} ${nodes[0]!.html} ${nodes[0]!.failureSummary}`));
      if ((await page.evaluate((): number => document.documentElement.scrollWidth)) > width) faults.push(`${scene} is too wide`);
    }
    await page.keyboard.press("Escape");
    assert.deepEqual(faults, []);
  });
}
