import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { yaml } from "@codemirror/lang-yaml";
import { StreamLanguage, bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { properties } from "@codemirror/legacy-modes/mode/properties";
import { shell } from "@codemirror/legacy-modes/mode/shell";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Extension, type Line, type Text } from "@codemirror/state";
import { EditorView, type ViewUpdate, drawSelection, highlightActiveLine, highlightActiveLineGutter, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Finding, Place } from "./protocol";

const language: Compartment = new Compartment();

/** Chooses colours only. The analyzer tells the format for itself. */
function colouring(name: string, text: string): Extension {
  if (/\.(ya?ml)$/.test(name) || /^apiVersion:/m.test(text)) return yaml();
  if (/^\s*[[{]/.test(text)) return json();
  if (/\.(sh|tf)$/.test(name) || /^(#!|curl )/m.test(text)) return StreamLanguage.define(shell);
  return /^[\w.]+ ?=/m.test(text) ? StreamLanguage.define(properties) : [];
}

function rangeOf(doc: Text, place: Place): { from: number; to: number } {
  const line: Line = doc.line(Math.min(Math.max(place.line, 1), doc.lines));
  const characters: string[] = [...line.text];
  const offset = (column: number): number => line.from + characters.slice(0, Math.max(column - 1, 0)).join("").length;
  return { from: offset(place.column), to: offset(Math.max(place.column, place.endColumn)) };
}

/** One CodeMirror view, which shows each file's own state in turn. */
export class Editor {
  private readonly view: EditorView;

  constructor(
    parent: HTMLElement,
    private readonly onEdit: (pasted: boolean) => void,
  ) {
    this.view = new EditorView({ parent });
  }

  get state(): EditorState {
    return this.view.state;
  }

  set state(state: EditorState) {
    this.view.setState(state);
  }

  newState(name: string, text: string, isBinary: boolean): EditorState {
    const hint: string = isBinary ? "This file is binary. It is used as it is, and cannot be edited here." : "Paste a connector's config here, or drop files.";
    return EditorState.create({
      doc: isBinary ? "" : text,
      extensions: [
        lineNumbers(),
        lintGutter(),
        history(),
        drawSelection(),
        bracketMatching(),
        highlightActiveLine(),
        highlightActiveLineGutter(),
        syntaxHighlighting(classHighlighter),
        language.of(colouring(name, text)),
        placeholder(hint),
        // Tab is not bound, so that it leaves the editor.
        keymap.of([...defaultKeymap, ...historyKeymap]),
        EditorState.readOnly.of(isBinary),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "The open file's text", tabindex: "0" }),
        // Dropped files join the others, and are not inserted as text.
        EditorView.domEventHandlers({ drop: (event: DragEvent): boolean => Boolean(event.dataTransfer?.files.length) }),
        EditorView.updateListener.of((update: ViewUpdate): void => {
          if (update.docChanged) this.onEdit(update.transactions.some((change) => change.isUserEvent("input.paste")));
        }),
      ],
    });
  }

  recolour(name: string): void {
    this.view.dispatch({ effects: language.reconfigure(colouring(name, this.state.doc.toString())) });
  }

  /** Replaces the text in one step that can be undone. */
  rewrite(text: string): void {
    this.view.dispatch({ changes: { from: 0, to: this.state.doc.length, insert: text } });
  }

  underline(findings: Finding[], fix: (finding: Finding) => void): void {
    const diagnostics: Diagnostic[] = findings.map((finding: Finding): Diagnostic => ({
      ...rangeOf(this.state.doc, finding),
      severity: finding.severity === "note" ? "info" : finding.severity,
      message: finding.message,
      source: finding.rule,
      actions: finding.fix ? [{ name: "Fix", apply: (): void => fix(finding) }] : [],
    }));
    this.view.dispatch(setDiagnostics(this.state, diagnostics));
  }

  select(place: Place): void {
    const { from, to } = rangeOf(this.state.doc, place);
    this.view.dispatch({ selection: { anchor: from, head: to }, effects: EditorView.scrollIntoView(from, { y: "nearest", yMargin: 80 }) });
    this.focus();
  }

  focus(): void {
    this.view.focus();
    this.view.dom.scrollIntoView({ block: "nearest" });
  }
}
