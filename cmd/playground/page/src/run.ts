import { type Child, blank, byId, choice, element, fill, messageOf } from "./dom";
import { onChoose } from "./drop";
import type { Engine } from "./engine";
import { attempt, save } from "./notice";
import type { Bytes, Connector, RecordView, Run, RunView, TextFile } from "./protocol";
import { batchAt, recordAt, toneOf } from "./records";
import type { Workspace } from "./workspace";

/** The dry run: a sample's records, stage by stage. */
export class RunPanel {
  private readonly body: HTMLElement = byId("run");
  private readonly picker: HTMLSelectElement = byId("sample");
  private readonly batch: HTMLInputElement = byId("batch");
  private connector!: Connector;
  private samples: string[] = [];
  /** The file that the user chose in place of those beside the config. */
  private chosen: string = "";
  /** What is on show. Until the user chooses, it is the result of the first record with a problem. */
  private record?: number;
  private stage?: number;

  constructor(
    private readonly engine: Engine,
    private readonly workspace: Workspace,
    refresh: () => void,
  ) {
    const choose = (sample: string): void => {
      this.chosen = sample;
      refresh();
    };
    byId("mode").onchange = refresh;
    this.picker.onchange = (): void => choose(this.picker.value);
    byId("edit-sample").onclick = (): void => attempt(() => this.edit());
    byId("save-template").onclick = (): void => attempt(() => this.saveTemplate());
    byId("upload-sample").onclick = (): void => byId("sample-input").click();
    onChoose(byId("sample-input"), async (files: Bytes[]): Promise<void> => {
      await workspace.add(files, true);
      choose(files[0]!.name);
    });
  }

  reset(): void {
    [this.chosen, this.record, this.stage] = ["", undefined, undefined];
  }

  async show(connector: Connector): Promise<void> {
    this.connector = connector;
    try {
      const { samples, choices, view }: Run = await this.engine.ask("run", { ...this.target, sample: this.chosen, batch: this.batch.checked }, this.workspace.bytes);
      this.samples = samples;
      const others: string[] = choices.filter((name: string): boolean => name !== samples.join());
      fill(this.picker, new Option(samples.join(", ") || "None", this.chosen), ...others.map((name: string): HTMLElement => new Option(name, name)));
      if (view) this.draw(view);
      else fill(this.body, blank("", "No sample yet", "Edit records starts from a template for this connector. Or upload your own: JSON, JSON Lines, CSV or Avro."));
    } catch (error: unknown) {
      fill(this.body, Object.assign(blank("bad", "The sample did not run", messageOf(error)), { role: "alert" }));
    }
  }

  private get target(): { file: string; connector: string } {
    return { file: this.connector.file, connector: this.connector.name };
  }

  private template(): Promise<TextFile> {
    return this.engine.ask("template", this.target, this.workspace.bytes);
  }

  private async saveTemplate(): Promise<void> {
    const { name, text } = await this.template();
    save(name, "text/plain", text);
  }

  private async edit(): Promise<void> {
    const { name, text } = this.samples[0] ? { name: this.samples[0], text: "" } : await this.template();
    if (this.workspace.has(name)) this.workspace.open(name);
    else this.workspace.addText(name, text);
    this.workspace.editor.focus();
  }

  private draw(view: RunView): void {
    const { records, stages } = view;
    const stage: number = Math.min(this.stage ?? Infinity, stages.length - 1);
    const record: RecordView | undefined = records[this.record ?? -1] ?? records.find((each: RecordView): boolean => each.message !== "") ?? records[0];
    const single: RecordView | undefined = this.batch.checked ? undefined : record;
    const remarks: string[] = view.notices.map((notice: string): string => `Assumed: ${notice}`);
    if (view.unshown > 0) remarks.unshift(`The first ${records.length} records are shown. The counts cover ${view.unshown} more.`);
    fill(
      this.body,
      element("p", { className: `verdict ${view.tone}` }, element("strong", {}, view.verdict), element("span", {}, view.tally)),
      single && this.recordChoices(view, single),
      record && this.stageChoices(view, stage, single),
      ...(single ? recordAt(single, stage) : record ? batchAt(view, stage) : []),
      ...remarks.map((remark: string): HTMLElement => element("p", { className: "remark" }, remark)),
    );
    const current: HTMLElement | null = this.body.querySelector(".stage[aria-current=true]");
    if (current) current.parentElement!.scrollLeft = current.offsetLeft + (current.offsetWidth - current.parentElement!.offsetWidth) / 2;
  }

  private recordChoices(view: RunView, shown: RecordView): HTMLElement {
    const chips: Child[] = view.records.map((record: RecordView, index: number): HTMLElement => {
      const pick = (): void => ((this.record = index), this.draw(view));
      return Object.assign(choice(`record ${toneOf(record)}`, record === shown, pick, element("b", {}, String(record.number)), ` ${record.outcome}`), { title: record.source });
    });
    return element("div", { className: "records", role: "group", ariaLabel: "Records" }, ...chips);
  }

  private stageChoices(view: RunView, shown: number, record: RecordView | undefined): HTMLElement {
    const steps: Child[] = view.stages.map(({ name, plugin }, index: number): HTMLElement => {
      const pick = (): void => ((this.stage = index), this.draw(view));
      return choice(record && !record.frames[index] ? "stage unreached" : "stage", index === shown, pick, element("b", {}, name), element("small", {}, plugin));
    });
    return element("div", { className: "stages", role: "group", ariaLabel: "Stages" }, ...steps);
  }
}
