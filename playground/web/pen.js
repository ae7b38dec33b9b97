// Draws on a canvas in the map's units, where a cell is one wide. Sizes are in CSS pixels.
import { centreOf } from "./cells.js";

export class Pen {
  constructor(canvas, map, colours) {
    const width = Math.round(canvas.clientWidth * devicePixelRatio), height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.map = map;
    this.colours = colours;
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    this.size = this.width / map.width; // of a cell
    this.context = canvas.getContext("2d");
    this.context.setTransform(width / this.width, 0, 0, height / this.height, 0, 0);
    Object.assign(this.context, { lineJoin: "round", lineCap: "round", textAlign: "center", textBaseline: "middle" });
  }

  #pixels({ X, Y }) { return [X * this.size, Y * this.height / this.map.height]; }

  // Fills every cell at once, from one pixel for each.
  cells(pixels) {
    const { width, height } = this.map, small = new OffscreenCanvas(width, height);
    small.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width, height), 0, 0);
    this.context.imageSmoothingEnabled = this.size * devicePixelRatio < 2;
    this.context.drawImage(small, 0, 0, this.width, this.height);
  }

  lines(lines, colour, width, { dash = [], alpha = 1 } = {}) {
    const c = this.context;
    c.beginPath();
    for (const line of lines) line.forEach((point, i) => c[i ? "lineTo" : "moveTo"](...this.#pixels(point)));
    c.save();
    Object.assign(c, { strokeStyle: colour, lineWidth: width, globalAlpha: alpha });
    c.setLineDash(dash);
    c.stroke();
    c.restore();
  }

  // Draws a square with rounded corners. At a roundness of 1 it is a disc.
  mark(point, radius, { fill, stroke, width = 2, roundness = 1 }) {
    const c = this.context, [x, y] = this.#pixels(point);
    c.beginPath();
    c.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, radius * roundness);
    Object.assign(c, { fillStyle: fill, strokeStyle: stroke, lineWidth: width });
    if (fill) c.fill();
    if (stroke) c.stroke();
  }

  text(point, text, size, colour, weight = 500) {
    const [x, y] = this.#pixels(point), font = `${weight} ${size.toFixed(1)}px Inter, system-ui, sans-serif`;
    if (font !== this.font) this.context.font = this.font = font;
    this.context.fillStyle = colour;
    this.context.fillText(text, x, y + size * 0.05);
  }

  // Calls draw(cell, centre) for every cell, if cells are at least so large. So its work is bounded by the screen.
  eachCell(leastSize, draw) {
    if (this.size < leastSize) return;
    for (let cell = 0; cell < this.map.cells.length; cell++) draw(cell, centreOf(this.map, cell));
  }
}
