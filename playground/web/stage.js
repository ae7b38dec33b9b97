// Keeps the panels and the timeline showing the latest answer for the scene.
import { position } from "./captions.js";
import { Solver } from "./library.js";
import { complain } from "./message.js";
import { readPalette } from "./palette.js";
import { Panel } from "./panel.js";
import { Preview } from "./preview.js";
import { Timeline } from "./timeline.js";
import { viewport } from "./viewport.js";

const main = document.querySelector("main");

// A stale answer is still worth showing while the user draws, but only on a map of its own shape.
const isSameSize = (a, b) => a?.width === b.width && a.height === b.height;
const fits = (a, b) => isSameSize(a, b) && a.view === b.view;

export class Stage {
  panels = [new Panel("left"), new Panel("right")];
  cursor = {
    cell: null,
    moveTo: (cell) => {
      if (cell !== this.cursor.cell) this.#drawSoon();
      this.cursor.cell = cell;
    },
  };
  #timeline = new Timeline(() => this.#drawSoon());
  #colours = readPalette();
  #frame = null;
  #scene;
  #solver;
  #preview;

  constructor(module, library) {
    this.#preview = new Preview(library, () => this.#drawSoon());
    this.#solver = new Solver(module, {
      solved: (scene, results) => fits(scene, this.#scene) && this.#take(results),
      failed: (error) => {
        this.#take(this.panels.map(() => ({ cost: "none", note: "The search failed.", warning: true })));
        complain("The search failed", error);
      },
      idle: () => {
        this.#preview.clear();
        this.#drawSoon();
      },
    });
    matchMedia("(prefers-color-scheme: dark)").onchange = () => {
      this.#colours = readPalette();
      this.#drawSoon();
    };
    viewport.addEventListener("change", () => this.#drawSoon());
    for (const { canvas } of this.panels) {
      new ResizeObserver(() => this.#drawSoon()).observe(canvas);
      canvas.onpointerleave = (event) => event.pointerType === "mouse" && !canvas.matches(":focus-visible") && this.cursor.moveTo(null);
    }
  }

  show(scene) {
    const before = this.#scene;
    this.#scene = scene;
    if (!isSameSize(before, scene)) viewport.fit(scene);
    if (!fits(before, scene)) {
      this.cursor.cell = null;
      this.#preview.clear();
      this.#take([]);
    }
    for (const panel of this.panels) panel.arrange(scene);
    // Choosing the numbers changes no answer, and should not lose the step.
    if (Object.keys(scene).some((field) => field !== "numbers" && scene[field] !== before?.[field])) {
      main.ariaBusy = true;
      this.#solver.solve(scene);
      this.#preview.follow(scene);
    }
    this.#drawSoon();
  }

  #take(results) {
    this.panels.forEach((panel, i) => panel.setResult(results[i]));
    this.#timeline.reset(this.#scene.view, Math.max(0, ...results.map((result) => result.steps ?? 0)));
  }

  #drawSoon() {
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = null;
      if (!this.#scene) return;
      const timeline = this.#timeline;
      for (const panel of this.panels) panel.draw(this.#scene, this.#colours, timeline.time, this.cursor.cell, this.#preview.path);
      timeline.label(position(this.#scene.view, this.panels[0].result, timeline.step, timeline.steps));
      main.ariaBusy = this.#solver.busy;
    });
  }
}
