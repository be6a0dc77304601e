import { button, byId, element, fill, messageOf } from "./dom";
import { onChoose, onDrop } from "./drop";
import { Engine } from "./engine";
import { FindingsPanel } from "./findings";
import { attempt } from "./notice";
import { PipelinePanel } from "./pipeline";
import type { Analysis, Bytes, Example } from "./protocol";
import { showRule } from "./rule";
import { followTheme } from "./theme";
import { Workspace } from "./workspace";

const main: HTMLElement = byId("main");
const engine: Engine = new Engine();
const workspace: Workspace = new Workspace(engine, (): void => (showLesson(), refresh()));
const findings: FindingsPanel = new FindingsPanel(workspace, (id: string): void => attempt(async () => showRule(await engine.ask("rule", { id }))));
const pipeline: PipelinePanel = new PipelinePanel(engine, workspace, refresh);

let isOutdated: boolean = false;
let isLoaded: boolean = false;
let isRefreshing: boolean = false;

/** Analyses at once. Edits that are made meanwhile share the next analysis. */
function refresh(): void {
  isOutdated = true;
  if (isRefreshing) return;
  isRefreshing = true;
  main.ariaBusy = "true";
  attempt(async (): Promise<void> => {
    try {
      while (isOutdated) await analyse();
    } finally {
      isRefreshing = false;
      main.ariaBusy = "false";
    }
  });
}

async function analyse(): Promise<void> {
  isOutdated = false;
  if (workspace.isEmpty) {
    workspace.mark([]);
    findings.showNothing();
    return pipeline.show([]);
  }
  if (!isLoaded) findings.showWaiting();
  try {
    const analysis: Analysis = await engine.ask("check", {}, workspace.bytes);
    if (isOutdated) return;
    workspace.mark(analysis.findings);
    findings.show(analysis);
    if (analysis.connectors.length === 0 && analysis.findings.length > 0) pipeline.markStale();
    else await pipeline.show(analysis.connectors);
  } catch (error: unknown) {
    workspace.mark([]);
    findings.showFailure("The files were not checked", messageOf(error));
    pipeline.markStale();
  }
}

/** An example's lesson holds only until its files change. */
function showLesson(example?: Example): void {
  fill(byId("lesson"), example && element("strong", {}, `${example.title}. `), example?.lesson);
  for (const chip of byId("examples").children) chip.ariaCurrent = String(chip.textContent === example?.title);
}

function load(example: Example): void {
  pipeline.reset(example.run);
  workspace.loadExample(example.files, example.open);
  showLesson(example);
}

function wireFileActions(): void {
  const add = (files: Bytes[]): Promise<void> => workspace.add(files);
  onDrop(add);
  onChoose(byId("file-input"), add);
  byId("open-files").onclick = (): void => byId("file-input").click();
  byId("new-file").onclick = (): void => (workspace.addBlank(), workspace.editor.focus());
  byId("remove-file").onclick = (): void => workspace.removeCurrent();
  byId("clear-files").onclick = (): void => workspace.clear();
  byId("rename-file").onclick = (): void => {
    const name: string | undefined = prompt("The file's name", workspace.currentName)?.trim();
    if (name) workspace.renameCurrent(name);
  };
}

async function start(): Promise<void> {
  const examples: Example[] = await engine.ask("examples", {});
  isLoaded = true;
  // All is loaded, so even this page's own origin is now out of reach.
  document.head.append(element("meta", { httpEquiv: "Content-Security-Policy", content: "connect-src 'none'" }));
  fill(byId("examples"), ...examples.map((example: Example): HTMLElement => Object.assign(button("chip", (): void => load(example), example.title), { title: example.lesson })));
  Object.assign(byId("try"), { disabled: false, onclick: (): void => load(examples[0]!) });
}

wireFileActions();
followTheme(refresh);
start().catch((error: unknown): void => {
  byId("examples").replaceChildren();
  findings.showFailure("The analyzer did not load", `${messageOf(error)}. Check the connection, and reload the page.`);
});
