import { type Child, blank, button, byId, count, element, fill } from "./dom";
import { copy } from "./notice";
import type { Analysis, Finding, Place, Severity } from "./protocol";
import type { Workspace } from "./workspace";

const severities: Severity[] = ["error", "warning", "note"];
const maxListed: number = 200;

/** The list of findings, and its filter. */
export class FindingsPanel {
  private readonly list: HTMLElement = byId("findings");
  private readonly search: HTMLInputElement = byId("search");
  private readonly copyButton: HTMLButtonElement = byId("copy-findings");
  private analysis?: Analysis;

  constructor(
    private readonly workspace: Workspace,
    private readonly explain: (rule: string) => void,
  ) {
    byId("filter").oninput = (): void => this.draw();
    this.copyButton.onclick = (): void => copy("the findings as Markdown", this.analysis!.markdown);
  }

  show(analysis: Analysis): void {
    this.set(analysis);
    this.draw();
  }

  showNothing(): void {
    this.set(undefined);
    fill(this.list, blank("", "Nothing to check yet", "Paste a config above, drop its files anywhere on this page, or pick an example."));
  }

  showWaiting(): void {
    fill(this.list, blank("", "Loading the analyzer", "Your text will be checked as soon as it has arrived."));
  }

  showFailure(title: string, message: string): void {
    this.set(undefined);
    fill(this.list, Object.assign(blank("bad", title, message), { role: "alert" }));
  }

  private set(analysis: Analysis | undefined): void {
    this.analysis = analysis;
    this.copyButton.disabled = !analysis;
    const tallies: string[] = severities.map((severity: Severity): string => {
      const tally: string = count(analysis?.findings.filter((finding: Finding): boolean => finding.severity === severity).length ?? 0, severity);
      return (byId(`${severity}-count`).textContent = tally);
    });
    const summary: string = analysis ? tallies.join(", ") : "";
    if (byId("summary").textContent !== summary) byId("summary").textContent = summary;
  }

  private draw(): void {
    if (!this.analysis) return;
    const { findings, remarks } = this.analysis;
    const rank = (finding: Finding): number => severities.indexOf(finding.severity);
    const shown: Finding[] = findings.filter((finding: Finding): boolean => this.matches(finding)).sort((a, b): number => rank(a) - rank(b));
    const rest: string[] = shown.length > maxListed ? [`And ${shown.length - maxListed} more; narrow the filter, or copy them all as Markdown.`] : [];
    fill(
      this.list,
      shown.length > 0 ? element("ul", {}, ...shown.slice(0, maxListed).map((finding) => this.item(finding))) : this.whyNone(this.analysis),
      ...[...rest, ...remarks].map((remark: string): HTMLElement => element("p", { className: "remark" }, remark)),
    );
  }

  private matches(finding: Finding): boolean {
    const text: string = `${finding.message} ${finding.rule} ${finding.file}`.toLowerCase();
    return byId<HTMLInputElement>(`show-${finding.severity}`).checked && text.includes(this.search.value.trim().toLowerCase());
  }

  private whyNone({ findings, connectors }: Analysis): HTMLElement {
    if (findings.length > 0) {
      return blank("", "No finding matches that filter", `It hides ${count(findings.length, "finding")}.`, button("action", (): void => this.clearFilter(), "Clear the filter"));
    }
    if (connectors.length === 0) {
      return blank("unsure", "No connector found", "Nothing was checked. A connector's config has a connector.class, or is a resource such as Strimzi's KafkaConnector.");
    }
    return blank("good", `No findings in ${count(connectors.length, "connector")}`, "We read the text, not the cluster. Installed plugins, credentials and live data can still differ.");
  }

  private clearFilter(): void {
    this.search.value = "";
    for (const severity of severities) byId<HTMLInputElement>(`show-${severity}`).checked = true;
    this.draw();
    this.search.focus();
  }

  private item(finding: Finding): HTMLElement {
    const link = (className: string, place: Place, ...children: Child[]): HTMLElement => button(className, (): void => this.workspace.goTo(place), ...children);
    const rule: HTMLElement = Object.assign(button("link rule", (): void => this.explain(finding.rule), finding.rule), { title: "Explain this rule", ariaHasPopup: "dialog" });
    return element(
      "li",
      { className: `finding ${finding.severity}` },
      element("div", { className: "about" }, element("span", { className: "severity" }, finding.severity), link("link place", finding, `${finding.file}:${finding.line}:${finding.column}`), rule),
      link("message", finding, finding.message),
      ...finding.related.map((other): HTMLElement => link("link related", other, `${other.file}:${other.line} · ${other.label}`)),
      finding.fix && button("action fix", (): void => this.workspace.fix(finding), `Fix: ${finding.fix}`),
    );
  }
}
