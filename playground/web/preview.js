// Finds a cheapest path to show while the full answer for a large map is on its way, so that the path keeps up with edits.

const leastCells = 100000; // a smaller map is answered at once
const viewsOfGridPaths = ["compare", "routes", "flow"];

export class Preview {
  #library;
  #onChange;
  #scene = null;
  #isAsking = false;
  path = null; // empty if no path leads to the goal

  constructor(library, onChange) {
    this.#library = library;
    this.#onChange = onChange;
  }

  async follow(scene) {
    if (scene.cells.length < leastCells || !viewsOfGridPaths.includes(scene.view)) return;
    this.#scene = scene;
    if (this.#isAsking) return;
    this.#isAsking = true;
    // Scenes that are overtaken are skipped. The full search reports any error.
    for (let asked; this.#scene && asked !== this.#scene;) {
      asked = this.#scene;
      const reply = await this.#library.ask({ op: "preview", scene: asked }).catch(() => null);
      if (!reply || this.#scene?.width !== asked.width || this.#scene.height !== asked.height) continue;
      this.path = reply.panels[0].path ?? [];
      this.#onChange();
    }
    this.#isAsking = false;
  }

  clear() { this.#scene = this.path = null; }
}
