import workerSource from "worker-source";
import type { Bytes, FromWorker, Operations, ToWorker } from "./protocol";

const limitSeconds: number = 10;

const overrun: string =
  `The analysis was stopped after ${limitSeconds} seconds, and the analyzer has been restarted. ` +
  "The usual cause is a regular expression that backtracks, or a very large sample. Your text is kept; edit it to try again.";

async function compile(): Promise<WebAssembly.Module> {
  const response: Response = await fetch("analyzer.wasm.gz");
  if (!response.ok) throw new Error(`analyzer.wasm.gz gave status ${response.status}`);
  const unpacked: ReadableStream = response.body!.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}

function exchange(worker: Worker, message: ToWorker): Promise<FromWorker> {
  return new Promise((resolve): void => {
    worker.onmessage = ({ data }: MessageEvent<FromWorker>): void => resolve(data);
    worker.onerror = (event: ErrorEvent): void => resolve({ crashed: true, error: event.message });
    worker.postMessage(message);
  });
}

/** The analyzer, in a worker. It keeps the compiled module and the worker's source, so a restart fetches nothing. */
export class Engine {
  private readonly module: Promise<WebAssembly.Module> = compile();
  private readonly script: string = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
  private worker: Promise<Worker> = this.start();
  private queue: Promise<unknown> = Promise.resolve();

  /** Requests run in turn. One that fails rejects with a message for the user. */
  ask<Op extends keyof Operations>(op: Op, args: Operations[Op][0], files: Bytes[] = []): Promise<Operations[Op][1]> {
    const answer: Promise<unknown> = this.queue.then(() => this.send({ request: JSON.stringify({ op, ...args }), files }));
    this.queue = answer.catch((): void => {});
    return answer as Promise<Operations[Op][1]>;
  }

  private async start(): Promise<Worker> {
    const module: WebAssembly.Module = await this.module;
    const worker: Worker = new Worker(this.script);
    const { crashed, error } = await exchange(worker, { module });
    if (crashed) throw new Error(error);
    return worker;
  }

  private async send(message: ToWorker): Promise<unknown> {
    const worker: Worker = await this.worker;
    let timer: number = 0;
    const timeUp: Promise<undefined> = new Promise((resolve): void => void (timer = setTimeout(resolve, limitSeconds * 1000)));
    const reply: FromWorker | undefined = await Promise.race([exchange(worker, message), timeUp]);
    clearTimeout(timer);
    if (!reply || reply.crashed) {
      worker.terminate();
      this.worker = this.start();
      throw new Error(reply ? "The analyzer crashed on these files and has been restarted. Your text is kept; edit it to try again." : overrun);
    }
    if (reply.error) throw new Error(reply.error);
    return reply.value;
  }
}
