// What ../../internal/bridge takes and returns.

/** Lines and columns count from 1, and columns count code points. */
export interface Place {
  file: string;
  line: number;
  column: number;
  endColumn: number;
}

export type Severity = "error" | "warning" | "note";

export interface Finding extends Place {
  id: string;
  rule: string;
  severity: Severity;
  message: string;
  related: (Place & { label: string })[];
  fix: string;
}

export interface Connector extends Place {
  name: string;
  direction: "source" | "sink" | "unknown";
  mermaid: string;
  nodes: Record<string, Place>;
}

export interface Analysis {
  connectors: Connector[];
  findings: Finding[];
  remarks: string[];
  markdown: string;
}

export interface Cell {
  name: string;
  text: string;
  mark: "" | "+" | "~" | "-";
  before: string;
}

export interface Frame {
  cells: Cell[];
  notes: string[];
}

export interface RecordView {
  number: number;
  source: string;
  outcome: string;
  ending: string;
  message: string;
  frames: (Frame | null)[];
  deadLetter: Frame | null;
}

export interface RunView {
  stages: { name: string; plugin: string }[];
  records: RecordView[];
  unshown: number;
  notices: string[];
  tally: string;
  verdict: string;
  tone: "good" | "bad" | "unsure";
}

export interface Run {
  samples: string[];
  choices: string[];
  view: RunView | null;
}

export interface TextFile {
  name: string;
  text: string;
}

export interface Example {
  folder: string;
  open: string;
  title: string;
  lesson: string;
  run: boolean;
  files: Record<string, string>;
}

export interface Rule {
  ID: string;
  Summary: string;
  Explanation: string;
  Fixes: string;
  Bad: { Name: string; Text: string }[] | null;
  Good: { Name: string; Text: string }[] | null;
}

interface Chosen {
  file: string;
  connector: string;
}

/** Each operation's arguments and its answer. */
export interface Operations {
  check: [object, Analysis];
  fix: [{ id: string }, TextFile];
  run: [Chosen & { sample: string; batch: boolean }, Run];
  template: [Chosen, TextFile];
  decode: [object, Record<string, string>];
  name: [{ file: string }, string];
  examples: [object, Example[]];
  rule: [{ id: string }, Rule];
}

export interface Bytes {
  name: string;
  data: Uint8Array;
}

export type ToWorker = { module: WebAssembly.Module } | { request: string; files: Bytes[] };
export type FromWorker = { value?: unknown; error?: string; crashed?: boolean };
