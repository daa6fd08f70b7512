// What the workers get from outside their own files.

/** From Go's wasm_exec.js. */
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** From wasm/main.go. */
declare function answer(route: string, body: Uint8Array, reply: (json: string) => void): void;

/** From main.go, which writes it above offline-worker.js. */
declare const site: { version: string; hashes: Record<string, string> };
