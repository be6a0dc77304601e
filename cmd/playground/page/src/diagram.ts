import mermaid from "mermaid";
import { blank, byId, fill, messageOf } from "./dom";
import { copy, save } from "./notice";
import type { Connector, Place } from "./protocol";
import { isDark } from "./theme";

/** Layout holds up typing, so it waits for a pause. */
const pauseMilliseconds: number = 120;

/** One connector's diagram, in which each stage leads to its line. */
export class DiagramPanel {
  private readonly canvas: HTMLElement = byId("diagram");
  private connector?: Connector;
  private drawn: string = "";
  private picture: string = "";
  private renders: number = 0;
  private timer: number = 0;

  constructor(private readonly goTo: (place: Place) => void) {
    byId("copy-mermaid").onclick = (): void => copy("the diagram as Mermaid", this.connector!.mermaid);
    byId("save-svg").onclick = (): void => save(`${this.connector!.name}.svg`, "image/svg+xml", this.picture);
  }

  show(connector: Connector): void {
    this.connector = connector;
    const wanted: string = `${isDark()}${connector.mermaid}`;
    if (wanted === this.drawn) return;
    this.drawn = wanted;
    this.setBusy(true);
    clearTimeout(this.timer);
    const turn: number = ++this.renders;
    this.timer = setTimeout((): void => void this.draw(connector, turn), pauseMilliseconds);
  }

  private setBusy(busy: boolean): void {
    this.canvas.ariaBusy = String(busy);
    byId<HTMLButtonElement>("save-svg").disabled = busy;
  }

  private async draw(connector: Connector, turn: number): Promise<void> {
    const { backgroundColor, color } = getComputedStyle(this.canvas);
    mermaid.initialize({
      startOnLoad: false,
      securityLevel: "strict",
      suppressErrorRendering: true,
      theme: isDark() ? "dark" : "default",
      look: "classic",
      // A saved picture cannot take the page's fonts with it.
      fontFamily: "Helvetica, Arial, sans-serif",
      themeVariables: { edgeLabelBackground: backgroundColor, textColor: color, nodeTextColor: color, lineColor: "#8b949e", dropShadow: "none" },
    });
    try {
      const { svg } = await mermaid.render(`picture${turn}`, connector.mermaid);
      if (turn !== this.renders) return;
      // The reporter has escaped every label, and Mermaid has sanitised the result.
      this.canvas.innerHTML = svg;
      this.finish(this.canvas.querySelector("svg")!, backgroundColor);
      this.setBusy(false);
    } catch (error: unknown) {
      if (turn === this.renders) fill(this.canvas, blank("bad", "The diagram could not be drawn", messageOf(error)));
    }
  }

  private finish(svg: SVGSVGElement, background: string): void {
    svg.style.background = background;
    this.picture = new XMLSerializer().serializeToString(svg);
    svg.style.background = "";
    svg.style.setProperty("--natural-width", `${svg.viewBox.baseVal.width}px`);
    Object.assign(svg, { role: "group", ariaLabel: "The stages of the pipeline" });
    for (const node of svg.querySelectorAll<SVGGElement>("g.node")) {
      const id: string = /\bn\d+/.exec(node.getAttribute("data-id") ?? node.id)![0];
      // The lines may have moved since the picture was drawn.
      const go = (): void => this.goTo(this.connector!.nodes[id] ?? this.connector!);
      Object.assign(node, { role: "button", tabIndex: 0, onclick: go });
      node.onkeydown = (event: KeyboardEvent): void => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        go();
      };
    }
    this.putInRunOrder(svg);
  }

  /** The source lists the last stage first, which would make Tab run backwards. */
  private putInRunOrder(svg: SVGSVGElement): void {
    const top = (node: Element): number => node.getBoundingClientRect().top;
    for (const node of [...svg.querySelectorAll("g.node")].sort((a: Element, b: Element): number => top(a) - top(b))) node.parentNode!.append(node);
  }
}
