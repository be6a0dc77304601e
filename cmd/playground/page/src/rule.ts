import { type Child, byId, element, fill } from "./dom";
import type { Rule } from "./protocol";

/** A rule's text has no markup but `code`. */
function paragraph(text: string): HTMLElement {
  return element("p", {}, ...text.split("`").map((part: string, index: number): Child => (index % 2 ? element("code", {}, part) : part)));
}

function examples(label: string, tone: string, files: Rule["Bad"]): HTMLElement[] {
  return (files ?? []).map(({ Name, Text }): HTMLElement =>
    element("figure", { className: tone }, element("figcaption", {}, element("strong", {}, label), ` ${Name}`), element("pre", {}, Text.replace(/^\n+|\n+$/g, ""))),
  );
}

export function showRule(rule: Rule): void {
  byId("rule-title").textContent = rule.ID;
  fill(byId("rule-text"), ...[rule.Summary, ...rule.Explanation.split("\n\n"), rule.Fixes].filter(Boolean).map(paragraph), ...examples("Bad", "bad", rule.Bad), ...examples("Good", "good", rule.Good));
  byId<HTMLDialogElement>("rule").showModal();
}
