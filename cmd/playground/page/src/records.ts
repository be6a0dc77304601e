import { type Child, element } from "./dom";
import type { Cell, Frame, RecordView, RunView } from "./protocol";

const marks: Record<Cell["mark"], string> = { "": "", "+": "added", "~": "changed", "-": "removed" };

export function toneOf(record: RecordView): string {
  const tones: Record<string, string> = { delivered: record.message ? "unsure" : "good", failed: "bad", filtered: "idle", "not-reached": "idle" };
  return tones[record.outcome] ?? "unsure";
}

function valueCell(cell: Cell | undefined): HTMLElement {
  if (!cell) return element("td");
  return element(
    "td",
    { className: marks[cell.mark] },
    cell.mark && element("span", { className: "mark" }, marks[cell.mark]),
    cell.before && element("del", {}, cell.before),
    element(cell.mark === "-" ? "del" : "span", {}, cell.text),
  );
}

function heading(scope: string, text: string): HTMLElement {
  return element("th", { scope }, text);
}

function table(label: string, head: Child, rows: HTMLElement[]): HTMLElement {
  return element("div", { className: "table", tabIndex: 0, role: "group", ariaLabel: label }, element("table", {}, head, element("tbody", {}, ...rows)));
}

function remarks(texts: string[]): HTMLElement[] {
  return texts.map((text: string): HTMLElement => element("p", { className: "remark" }, text));
}

function frameTable(label: string, frame: Frame): HTMLElement[] {
  const rows: HTMLElement[] = frame.cells.map((cell: Cell): HTMLElement => element("tr", {}, heading("row", cell.name), valueCell(cell)));
  return [table(label, null, rows), ...remarks(frame.notes)];
}

function ending(record: RecordView): HTMLElement {
  const why: string = record.outcome === "not-reached" ? "An earlier record stopped the task." : record.message;
  return element("p", { className: `ending ${toneOf(record)}` }, element("strong", {}, `Record ${record.number}: ${record.ending}`), why && element("span", {}, why));
}

/** One record at one stage. Its ending shows once the record has got as far as it does. */
export function recordAt(record: RecordView, stage: number): Child[] {
  const frame: Frame | null | undefined = record.frames[stage];
  const hasEnded: boolean = !frame || stage === record.frames.length - 1;
  const unchanged: boolean = stage > 0 && !hasEnded && frame!.notes.length === 0 && frame!.cells.every((cell: Cell): boolean => !cell.mark);
  return [
    hasEnded && ending(record),
    ...(frame ? frameTable("The record", frame) : []),
    ...remarks(unchanged ? ["This stage changed nothing."] : []),
    ...(hasEnded && record.deadLetter ? [element("h3", {}, "On the dead letter topic"), ...frameTable("The dead letter", record.deadLetter)] : []),
  ];
}

/** Every record at one stage. */
export function batchAt({ records }: RunView, stage: number): Child[] {
  const cellsOf = (record: RecordView): Cell[] => record.frames[stage]?.cells ?? [];
  const columns: string[] = [...new Set(records.flatMap(cellsOf).map((cell: Cell): string => cell.name))];
  const head: HTMLElement = element("thead", {}, element("tr", {}, ...["#", "outcome", ...columns].map((name: string): HTMLElement => heading("col", name))));
  const rows: HTMLElement[] = records.map((record: RecordView): HTMLElement =>
    element(
      "tr",
      {},
      heading("row", String(record.number)),
      element("td", { className: `outcome ${toneOf(record)}` }, record.outcome),
      ...columns.map((name: string): HTMLElement => valueCell(cellsOf(record).find((cell: Cell): boolean => cell.name === name))),
    ),
  );
  const notes: string[] = records.flatMap((record: RecordView): string[] =>
    [...(record.frames[stage]?.notes ?? []), ...(record.message ? [`${record.ending}: ${record.message}`] : [])].map((note: string): string => `Record ${record.number}: ${note}`),
  );
  return [table("The records", head, rows), ...remarks(notes)];
}
