// Holds the scene, and the history of its map. A scene is never changed, only replaced.

const longestHistory = 200;

const mapOf = ({ width, height, cells, start, goal, design }) => ({ width, height, cells, start, goal, design });

export class Store {
  #past = [];
  #future = [];
  #inStroke = false;
  #onChange;

  // Beside the fields of scene.Scene, a scene has design: the name of its ready-made map, until that is edited.
  constructor(scene, onChange) {
    this.scene = scene;
    this.#onChange = onChange;
  }

  get canUndo() { return this.#past.length > 0; }
  get canRedo() { return this.#future.length > 0; }

  set(changes) {
    this.scene = { ...this.scene, ...changes };
    this.#onChange();
  }

  // Changes the map. All the edits up to endStroke are undone as one.
  edit(changes) {
    if (!this.#inStroke) this.#past = [...this.#past.slice(1 - longestHistory), mapOf(this.scene)];
    this.#inStroke = true;
    this.#future = [];
    this.set({ design: "", ...changes });
  }

  endStroke() { this.#inStroke = false; }

  replace(changes) {
    this.endStroke();
    this.edit(changes);
    this.endStroke();
  }

  undo() { this.#travel(this.#past, this.#future); }
  redo() { this.#travel(this.#future, this.#past); }

  #travel(from, to) {
    if (from.length === 0) return;
    this.endStroke();
    to.push(mapOf(this.scene));
    this.set(from.pop());
  }
}
