import { DiagramPanel } from "./diagram";
import { byId, fill } from "./dom";
import type { Engine } from "./engine";
import type { Connector, Place } from "./protocol";
import { RunPanel } from "./run";
import type { Workspace } from "./workspace";

function keyOf(connector: Connector): string {
  return `${connector.file}:${connector.name}`;
}

/** The chosen connector, as a diagram or as a dry run. With no connector, the introduction stands in its place. */
export class PipelinePanel {
  private readonly picker: HTMLSelectElement = byId("connector");
  private readonly runChoice: HTMLInputElement = byId("view-run");
  private readonly diagram: DiagramPanel;
  private readonly run: RunPanel;
  private chosen: string = "";

  constructor(
    engine: Engine,
    private readonly workspace: Workspace,
    refresh: () => void,
  ) {
    this.diagram = new DiagramPanel((place: Place): void => workspace.goTo(place));
    this.run = new RunPanel(engine, workspace, refresh);
    byId("view").onchange = refresh;
    this.picker.onchange = (): void => {
      this.chosen = this.picker.value;
      this.run.reset();
      refresh();
    };
  }

  reset(showRun: boolean): void {
    this.chosen = "";
    this.run.reset();
    byId<HTMLInputElement>(showRun ? "view-run" : "view-diagram").checked = true;
  }

  /** Greys the last picture while the text does not parse, so that the page does not jump with each key. */
  markStale(): void {
    byId("pipeline").inert = true;
  }

  async show(connectors: Connector[]): Promise<void> {
    const connector: Connector | undefined =
      connectors.find((each: Connector): boolean => keyOf(each) === this.chosen) ??
      connectors.find((each: Connector): boolean => each.file === this.workspace.currentName) ??
      connectors[0];
    byId("introduction").hidden = connector !== undefined;
    Object.assign(byId("pipeline"), { hidden: !connector, inert: false });
    if (!connector) return;
    this.chosen = keyOf(connector);
    fill(this.picker, ...connectors.map((each: Connector): HTMLElement => new Option(`${each.name} · ${each.direction}`, keyOf(each), false, each === connector)));
    byId("diagram-view").hidden = this.runChoice.checked;
    byId("run-view").hidden = !this.runChoice.checked;
    if (this.runChoice.checked) await this.run.show(connector);
    else this.diagram.show(connector);
  }
}
