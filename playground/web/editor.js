// Turns the pointer and the keys on a canvas into edits of the map.
import { cellAt, centreOf, columnOf, rowOf, wall, withLine } from "./cells.js";
import { leastToAim, markerOf } from "./marker.js";
import { cellSize, placeOfEvent, viewport } from "./viewport.js";

export const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// In CSS pixels, for cells that are too small to aim at: a finger's reach for a marker, and the thinnest line.
const fingerReach = 18, thinnest = 3;

const tool = () => document.querySelector("[name=tool]:checked").value;
export const isLooking = () => tool() === "look";

// The cursor has a cell, and moveTo(cell).
export function attachEditor(canvas, store, cursor) {
  let drag = null; // the pointer that is down, its last cell, and the end that it holds, if any
  let isInLine = false; // the keyboard is drawing one

  // Returns the cell under a pointer, and the end whose marker is there.
  function locate(event) {
    const map = store.scene, size = cellSize(canvas), { X, Y } = viewport.pointAt(placeOfEvent(event));
    const cell = cellAt(map, X, Y), reach = event.pointerType === "touch" && size < leastToAim ? fingerReach : 0;
    const gap = (end) => {
      const { point, radius } = markerOf(canvas, map, map[end]);
      return map[end] === cell ? -Infinity : Math.hypot(point.X - X, point.Y - Y) * size - Math.max(radius, reach);
    };
    const nearer = gap("start") <= gap("goal") ? "start" : "goal";
    return { cell, end: gap(nearer) < 0 && !isLooking() ? nearer : null };
  }

  function draw(from, to, thickness) {
    if (isLooking()) return;
    const cells = withLine(store.scene, from, to, tool(), thickness);
    if (cells !== store.scene.cells) store.edit({ cells });
  }

  const drawVisibly = (from, to) => draw(from, to, Math.ceil(thinnest / cellSize(canvas)));

  function place(end, cell) {
    if (store.scene.cells[cell] !== wall && store.scene[end] !== cell) store.edit({ [end]: cell });
  }

  canvas.onpointerdown = (event) => {
    if (!event.isPrimary) {
      // A second finger makes a pinch, so the first did not mean to draw.
      if (drag) store.cancelStroke();
      drag = null;
    } else if (event.button === 0) {
      store.endStroke();
      drag = { pointer: event.pointerId, ...locate(event) };
      canvas.setPointerCapture(event.pointerId);
      cursor.moveTo(drag.cell);
      if (!drag.end) drawVisibly(drag.cell, drag.cell);
    }
  };

  canvas.onpointermove = (event) => {
    if (!event.isPrimary) return;
    const { cell, end } = locate(event);
    canvas.style.cursor = (drag ? drag.end : end) ? "grab" : "";
    cursor.moveTo(cell);
    if (drag?.pointer !== event.pointerId || drag.cell === cell) return;
    if (drag.end) place(drag.end, cell);
    else drawVisibly(drag.cell, cell);
    drag.cell = cell;
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (drag?.pointer !== event.pointerId) return;
    drag = null;
    store.endStroke();
  };

  // The keyboard begins where it left off, or at the start, unless that is out of sight.
  function keyboardCell() {
    const map = store.scene, cell = cursor.cell ?? map.start, { X, Y } = viewport.pointAt({ x: 0.5, y: 0.5 });
    return viewport.shows(centreOf(map, cell)) ? cell : cellAt(map, X, Y);
  }

  canvas.onfocus = () => cursor.moveTo(keyboardCell());

  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey) return;
    const map = store.scene, cell = keyboardCell();
    const end = { s: "start", g: "goal" }[event.key.toLowerCase()];
    if (event.key in arrows) {
      const [dx, dy] = arrows[event.key].map((d) => (event.altKey ? 10 * d : d));
      cursor.moveTo(cellAt(map, columnOf(map, cell) + dx, rowOf(map, cell) + dy));
      viewport.reveal(centreOf(map, cursor.cell));
      if (event.shiftKey) draw(cell, cursor.cell, 1);
    } else if (event.key === " " || event.key === "Enter") {
      draw(cell, cell, 1);
    } else if (end) {
      place(end, cell);
    } else {
      return;
    }
    event.preventDefault();
    isInLine = event.key in arrows && event.shiftKey;
    if (!isInLine) store.endStroke();
  };

  // A line is one stroke for as long as Shift is held.
  function endLine() {
    if (isInLine) store.endStroke();
    isInLine = false;
  }
  canvas.onkeyup = (event) => { if (event.key === "Shift") endLine(); };
  canvas.onblur = endLine;
}
