// The transport of the static site: the Go program as WebAssembly, in workers.

/** The tag by which the static site names its program. The page of a server has none. */
export const program = /** @type {HTMLMetaElement | null} */ (document.querySelector("meta[name=program]"));

/** @type {WebAssembly.Module} */
let compiled;

/**
 * Fetches and compiles the program. It comes compressed, since many hosts would not do that.
 * @param {(share: number) => void} progress
 */
export async function loadProgram(progress) {
  if (!program) return;
  const response = await fetch(program.content);
  if (!response.ok || !response.body) throw new Error(`the host answers ${response.status}`);
  let loaded = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      progress((loaded += chunk.length) / Number(program.dataset.bytes));
      output.enqueue(chunk);
    },
  });
  const code = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  compiled = await WebAssembly.compileStreaming(
    new Response(code, { headers: { "Content-Type": "application/wasm" } }),
  );
  for (const lane of [moves, advice]) lane.start();
}

/** Work that is called off may go on for so many milliseconds, which is about what a new worker costs. */
const grace = 100;

/** A worker that takes one request at a time. Go cannot be interrupted there, so it is replaced instead. */
class Lane {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #tail = Promise.resolve();

  start() {
    if (!this.#worker) {
      this.#worker = new Worker("worker.js");
      this.#worker.postMessage(compiled);
    }
    return this.#worker;
  }

  stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  /** @param {string} route @param {Blob | string} body @param {AbortSignal} [signal] */
  ask(route, body, signal) {
    const reply = this.#tail.then(() => this.#run(route, body, signal));
    this.#tail = reply.catch(() => this.stop());
    return reply;
  }

  /** @param {string} route @param {Blob | string} body @param {AbortSignal} [signal] */
  async #run(route, body, signal) {
    if (signal?.aborted) return {};
    const worker = this.start();
    return new Promise((resolve, reject) => {
      signal?.addEventListener("abort", () => setTimeout(reject, grace, signal.reason));
      worker.onmessage = ({ data }) => resolve(JSON.parse(data));
      worker.onerror = () => reject(new Error("The engine has stopped, perhaps for lack of memory."));
      worker.postMessage({ route, body });
    });
  }
}

// A move never waits for advice, nor advice for work that can take seconds.
const [moves, advice] = [new Lane(), new Lane()];

/** @param {string} route @param {object | undefined} body @param {AbortSignal} [signal] */
export async function askWorker(route, body = {}, signal) {
  const request = body instanceof Blob ? body : JSON.stringify(body);
  if (route !== "review" && "quick" in body) return advice.ask(route, request, signal);
  if (!/^(odds|advice|review|file)/.test(route)) return moves.ask(route, request, signal);
  // WebAssembly never gives memory back, so long work has a worker of its own.
  const lane = new Lane();
  return lane.ask(route, request, signal).finally(() => lane.stop());
}
