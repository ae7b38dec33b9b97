// Holds the scene, and its history. A scene is never changed, only replaced.

const longestHistory = 200;

const mapFields = ["width", "height", "cells", "start", "goal", "design"];

export class Store {
  // A step of history holds the map, and those settings that changed with it. So undoing a stroke leaves the settings alone.
  #past = [];
  #future = [];
  #beforeStroke = null; // the history, while a stroke is under way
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
    if (!this.#beforeStroke) {
      this.#beforeStroke = { past: this.#past, future: this.#future };
      this.#past = [...this.#past.slice(1 - longestHistory), this.#valuesOf([...mapFields, ...Object.keys(changes)])];
      this.#future = [];
    }
    this.set({ design: "", ...changes });
  }

  endStroke() { this.#beforeStroke = null; }

  // Takes back the stroke under way, and leaves no trace of it.
  cancelStroke() {
    if (!this.#beforeStroke) return;
    const step = this.#past.at(-1);
    ({ past: this.#past, future: this.#future } = this.#beforeStroke);
    this.endStroke();
    this.set(step);
  }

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
    const step = from.pop();
    to.push(this.#valuesOf(Object.keys(step)));
    this.set(step);
  }

  #valuesOf(fields) { return Object.fromEntries(fields.map((field) => [field, this.scene[field]])); }
}
