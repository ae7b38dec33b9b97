// Talks to the library, which runs in workers so that the page never waits for it.
import { unfinished } from "./captions.js";
import { Progress } from "./progress.js";

// A stale search gets this long to finish, in milliseconds, since a new worker is not free.
const patience = 400;

// No search runs for longer than this, in seconds.
const longestSearch = 30;

// Stopped ends a search for which the user will not wait.
class Stopped extends Error {}

export async function compileLibrary() {
  // compileStreaming would refuse a host that gives .wasm the wrong type.
  const response = await fetch(new URL("astar.wasm", import.meta.url));
  if (!response.ok) throw new Error(`astar.wasm: ${response.status} ${response.statusText}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

// Library answers requests in the order that they were asked.
export class Library {
  #module;
  #worker;
  #waiting = [];

  constructor(module) {
    this.#module = module;
    this.#start();
  }

  ask(request) {
    if (!this.#worker) this.#start();
    this.#worker.postMessage(request);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  // Ends the worker, which is the only way to interrupt WebAssembly. The next request starts another.
  stop(reason) {
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = null;
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }

  #start() {
    this.#worker = new Worker(new URL("worker.js", import.meta.url));
    this.#worker.postMessage(this.#module);
    this.#worker.onerror = () => this.stop(new Error("the worker did not start"));
    this.#worker.onmessage = ({ data }) => {
      if (data.stopped) this.stop(new Error(data.error));
      else if (data.error) this.#waiting.shift().reject(new Error(data.error));
      else this.#waiting.shift().resolve(data);
    };
  }
}

// Solver works toward the latest scene. It skips those that were overtaken, and cancels a slow, stale one.
export class Solver {
  #library;
  #listener;
  #next = null;
  #timer = null;
  #progress = new Progress(() => this.#library.stop(new Stopped("You stopped the search.")));
  busy = false;

  // The listener has solved(scene, panels), failed(error) and idle().
  constructor(module, listener) {
    this.#library = new Library(module);
    this.#listener = listener;
  }

  solve(scene) {
    this.#next = scene;
    if (this.busy) this.#timer ??= setTimeout(() => this.#library.stop(new Error("cancelled")), patience);
    else this.#run();
  }

  async #run() {
    this.busy = true;
    while (this.#next) {
      const scene = this.#next;
      this.#next = null;
      this.#progress.begin((seconds) => {
        if (seconds >= longestSearch) this.#library.stop(new Stopped(`The search had no answer after ${seconds} seconds.`));
      });
      try {
        const { panels } = await this.#library.ask({ op: "solve", scene });
        this.#listener.solved(scene, panels);
      } catch (error) {
        if (error instanceof Stopped) this.#listener.solved(scene, unfinished(scene, error.message));
        else if (!this.#next) this.#listener.failed(error);
      }
      this.#progress.end();
      clearTimeout(this.#timer);
      this.#timer = null;
    }
    this.busy = false;
    this.#listener.idle();
  }
}
