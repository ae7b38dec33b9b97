// The part of the map that is in sight. Both panels show the same part, so that they can be compared.
// A place on a canvas is { x, y }, in fractions of its width and height. A point on the map is { X, Y }, in cells.
import { clamp } from "./cells.js";

const fewestCells = 6; // along the longer side, at the closest zoom

class Viewport extends EventTarget {
  #map = { width: 1, height: 1 };
  zoom = 1; // at which the whole map is in sight
  left = 0;
  top = 0;

  get width() { return this.#map.width / this.zoom; }
  get height() { return this.#map.height / this.zoom; }
  get closestZoom() { return Math.max(1, this.#map.width / fewestCells, this.#map.height / fewestCells); }

  // The cells that are in sight, wholly or in part.
  get cells() {
    const left = Math.floor(this.left), top = Math.floor(this.top);
    const right = Math.min(this.#map.width, Math.ceil(this.left + this.width));
    const bottom = Math.min(this.#map.height, Math.ceil(this.top + this.height));
    return { left, top, right, bottom };
  }

  pointAt({ x, y }) { return { X: this.left + x * this.width, Y: this.top + y * this.height }; }
  placeOf({ X, Y }) { return { x: (X - this.left) / this.width, y: (Y - this.top) / this.height }; }

  shows(point) {
    const { x, y } = this.placeOf(point);
    return x >= 0 && x <= 1 && y >= 0 && y <= 1;
  }

  // Shows the whole of a map.
  fit({ width, height } = this.#map) {
    this.#map = { width, height };
    this.zoom = 1;
    this.#moveTo(0, 0);
  }

  // Zooms by a factor, and brings what was at one place to another.
  move(factor, from, to = from) {
    const { X, Y } = this.pointAt(from);
    this.zoom = clamp(this.zoom * factor, 1, this.closestZoom);
    this.#moveTo(X - to.x * this.width, Y - to.y * this.height);
  }

  // Pans as little as it can to show a point, with its neighbours if there is room.
  reveal({ X, Y }) {
    const edge = (now, at, span, margin = Math.min(1.5, span / 2)) => clamp(now, at + margin - span, at - margin);
    this.#moveTo(edge(this.left, X, this.width), edge(this.top, Y, this.height));
  }

  #moveTo(left, top) {
    this.left = clamp(left, 0, this.#map.width - this.width);
    this.top = clamp(top, 0, this.#map.height - this.height);
    this.dispatchEvent(new Event("change"));
  }
}

export const viewport = new Viewport();

// Returns the place of a pointer event on its canvas.
export function placeOfEvent({ target, clientX, clientY }) {
  const box = target.getBoundingClientRect();
  return { x: (clientX - box.left) / box.width, y: (clientY - box.top) / box.height };
}

// Returns the size of a cell on a canvas, in CSS pixels.
export const cellSize = (canvas) => canvas.clientWidth / viewport.width;
