// The build script resolves these two names.

/** Go's wasm_exec.js, which defines the global Go. */
declare module "go-runtime";

/** worker.ts, bundled. */
declare module "worker-source" {
  const source: string;
  export default source;
}
