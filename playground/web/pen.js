// Draws on a canvas in the map's units, where a cell is one wide. Sizes are in CSS pixels.
import { centreOf } from "./cells.js";
import { cellSize, viewport } from "./viewport.js";

// A picture with one pixel for each cell, which is kept since it may take megabytes.
const scratch = { canvas: new OffscreenCanvas(1, 1), image: null };

export class Pen {
  constructor(canvas, map, colours) {
    const width = Math.round(canvas.clientWidth * devicePixelRatio), height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.canvas = canvas;
    this.map = map;
    this.colours = colours;
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    this.size = cellSize(canvas);
    this.inSight = viewport.cells;
    this.context = canvas.getContext("2d");
    this.context.setTransform(width / this.width, 0, 0, height / this.height, 0, 0);
    Object.assign(this.context, { lineJoin: "round", lineCap: "round", textAlign: "center", textBaseline: "middle" });
  }

  #pixels(point) {
    const { x, y } = viewport.placeOf(point);
    return [x * this.width, y * this.height];
  }

  // Fills the cells in sight. fillRow(pixels, first) gives a pixel to each cell of a row, from the first on.
  cells(fillRow) {
    const { left, top, right, bottom } = this.inSight, width = right - left, height = bottom - top;
    if (scratch.image?.width !== width || scratch.image.height !== height) {
      scratch.image = new ImageData(width, height);
      Object.assign(scratch.canvas, { width, height });
    }
    const pixels = new Int32Array(scratch.image.data.buffer);
    for (let row = 0; row < height; row++) fillRow(pixels.subarray(row * width, (row + 1) * width), (top + row) * this.map.width + left);
    scratch.canvas.getContext("2d").putImageData(scratch.image, 0, 0);
    const [x, y] = this.#pixels({ X: left, Y: top }), [toX, toY] = this.#pixels({ X: right, Y: bottom });
    this.context.imageSmoothingEnabled = this.size * devicePixelRatio < 2;
    this.context.drawImage(scratch.canvas, x, y, toX - x, toY - y);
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

  // Calls draw(cell, centre) for each cell in sight, if cells are at least so large. So its work is bounded by the screen.
  eachCell(leastSize, draw) {
    if (this.size < leastSize) return;
    const { left, top, right, bottom } = this.inSight;
    for (let row = top; row < bottom; row++) {
      for (let cell = row * this.map.width + left; cell < row * this.map.width + right; cell++) draw(cell, centreOf(this.map, cell));
    }
  }
}
