import type { EditorState } from "@codemirror/state";
import { byId, choice, element, fill } from "./dom";
import { Editor } from "./editor";
import type { Engine } from "./engine";
import { attempt, dismiss, notify } from "./notice";
import type { Bytes, Finding, Place } from "./protocol";

interface OpenFile extends Bytes {
  /** The text, with its history. Until it is edited, data holds the bytes as they were dropped. */
  state: EditorState;
  /** Nobody has chosen its name, so what is pasted into it chooses the extension. */
  unnamed?: boolean;
}

function encode(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

/** The files, their tabs and their editor. They live only in memory. */
export class Workspace {
  readonly editor: Editor = new Editor(byId("editor"), (pasted: boolean): void => this.edited(pasted));
  private files: OpenFile[] = [];
  private current!: OpenFile;
  private findings: Finding[] = [];
  /** The files are an example as it was loaded, so replacing them loses nothing. */
  private isExample: boolean = false;

  constructor(
    private readonly engine: Engine,
    private readonly onChange: () => void,
  ) {
    this.addBlank();
  }

  /** What the analyzer is given. */
  get bytes(): Bytes[] {
    return this.files.map(({ name, data }: OpenFile): Bytes => ({ name, data }));
  }

  get isEmpty(): boolean {
    return this.files.every((file: OpenFile): boolean => file.data.length === 0);
  }

  get currentName(): string {
    return this.current.name;
  }

  has(name: string): boolean {
    return this.find(name) !== undefined;
  }

  addBlank(): void {
    let name: string = "pasted";
    for (let n: number = 2; this.files.some((file: OpenFile): boolean => file.name.split(".")[0] === name); n++) name = `pasted-${n}`;
    const file: OpenFile = { ...this.make(name, ""), unnamed: true };
    this.files.push(file);
    this.show(file);
  }

  addText(name: string, text: string): void {
    this.arrange([...this.files, this.make(name, text)], name);
  }

  /** Adds dropped files. They take the place of those with the same names, and of an example unless they are its samples. */
  async add(dropped: Bytes[], areSamples: boolean = false): Promise<void> {
    const texts: Record<string, string> = await this.engine.ask("decode", {}, dropped);
    const added: OpenFile[] = dropped.map(({ name, data }: Bytes): OpenFile => this.make(name, texts[name]!, data));
    const old: OpenFile[] = this.isExample && !areSamples ? [] : this.files.filter((file: OpenFile): boolean => file.data.length > 0);
    const kept: OpenFile[] = old.filter((file: OpenFile): boolean => !Object.hasOwn(texts, file.name));
    if (kept.length < old.length) this.offerUndo("Replaced the files of the same name.");
    this.arrange([...kept, ...added], added[0]!.name);
  }

  loadExample(texts: Record<string, string>, open: string): void {
    this.offerUndo("The example replaced your files.");
    this.arrange(Object.entries(texts).map(([name, text]): OpenFile => this.make(name, text)), open, true);
  }

  clear(): void {
    this.offerUndo("Cleared the files.");
    this.arrange([], "");
  }

  removeCurrent(): void {
    this.offerUndo(`Removed ${this.current.name}.`);
    this.arrange(this.files.filter((file: OpenFile): boolean => file !== this.current), "");
  }

  renameCurrent(name: string): void {
    if (name !== this.current.name && this.has(name)) return notify(`There is already a file named ${name}.`);
    this.current.unnamed = false;
    this.rename(this.current, name);
  }

  open(name: string): void {
    const file: OpenFile | undefined = this.find(name);
    if (file && file !== this.current) this.show(file);
  }

  goTo(place: Place): void {
    this.open(place.file);
    if (this.current.name === place.file) this.editor.select(place);
  }

  mark(findings: Finding[]): void {
    this.findings = findings;
    this.editor.underline(findings.filter((finding: Finding): boolean => finding.file === this.current.name), (finding: Finding): void => this.fix(finding));
    fill(byId("tabs"), ...this.files.map((file: OpenFile): HTMLElement => this.tab(file)));
  }

  fix(finding: Finding): void {
    attempt(async (): Promise<void> => {
      const basis: Uint8Array | undefined = this.find(finding.file)?.data;
      const { name, text } = await this.engine.ask("fix", { id: finding.id }, this.bytes);
      if (this.find(name)?.data !== basis) return notify("The text changed while the fix was being made; try again.");
      this.open(name);
      this.editor.rewrite(text);
      this.editor.select({ ...finding, endColumn: finding.column });
    });
  }

  private find(name: string): OpenFile | undefined {
    return this.files.find((file: OpenFile): boolean => file.name === name);
  }

  private make(name: string, text: string, data: Uint8Array = encode(text)): OpenFile {
    return { name, data, state: this.editor.newState(name, text, text.includes("\0")) };
  }

  private tab(file: OpenFile): HTMLElement {
    const own: Finding[] = this.findings.filter((finding: Finding): boolean => finding.file === file.name);
    const worst: string | undefined = ["error", "warning", "note"].find((severity: string): boolean => own.some((finding) => finding.severity === severity));
    const badge = worst && element("span", { className: `count ${worst}`, title: "Findings" }, String(own.length));
    return choice("tab", file === this.current, (): void => this.show(file), file.name, badge);
  }

  private show(file: OpenFile): void {
    if (this.current) this.current.state = this.editor.state;
    this.current = file;
    this.editor.state = file.state;
    this.mark(this.findings);
  }

  private arrange(files: OpenFile[], open: string, isExample: boolean = false): void {
    [this.files, this.findings, this.isExample] = [files, [], isExample];
    if (files.length === 0) this.addBlank();
    else this.show(this.find(open) ?? files[0]!);
    this.onChange();
  }

  private offerUndo(text: string): void {
    const [files, open]: [OpenFile[], string] = [[...this.files], this.current.name];
    if (!this.isEmpty && !this.isExample) notify(text, (): void => this.arrange(files, open));
  }

  private rename(file: OpenFile, name: string): void {
    if (file === this.current) this.editor.recolour(name);
    if (name === file.name) return;
    file.name = name;
    this.onChange();
  }

  private edited(pasted: boolean): void {
    const file: OpenFile = this.current;
    file.data = encode(this.editor.state.doc.toString());
    this.isExample = false;
    // An undo that is still on offer would now throw this edit away.
    dismiss();
    if (pasted && file.unnamed) attempt(async (): Promise<void> => this.rename(file, await this.engine.ask("name", { file: file.name }, this.bytes)));
    this.onChange();
  }
}
