import "go-runtime";
import type { Bytes, Example, FromWorker, ToWorker } from "./protocol";

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}
declare function connectlint(request: string, files: Bytes[]): string;

function ask(request: string, files: Bytes[]): FromWorker {
  return JSON.parse(connectlint(request, files));
}

async function start(module: WebAssembly.Module): Promise<FromWorker> {
  const go: Go = new Go();
  void go.run(await WebAssembly.instantiate(module, go.importObject));
  // The first analysis loads the catalog and compiles most of the code. A user's should not wait for that.
  const [first] = ask(`{"op": "examples"}`, []).value as [Example];
  return ask(`{"op": "check"}`, Object.entries(first.files).map(([name, text]): Bytes => ({ name, data: new TextEncoder().encode(text) })));
}

self.onmessage = async ({ data }: MessageEvent<ToWorker>): Promise<void> => {
  try {
    self.postMessage("module" in data ? await start(data.module) : ask(data.request, data.files));
  } catch (error: unknown) {
    self.postMessage({ crashed: true, error: String(error) } satisfies FromWorker);
  }
};
