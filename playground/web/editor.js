// Turns the pointer and the keys on a canvas into edits of the map.
import { cellAt, centreOf, columnOf, ground, rowOf, wall, withLine } from "./cells.js";

const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// In CSS pixels, for maps with tiny cells: the least reach for grabbing an end, and the thinnest line.
const reach = { mouse: 10, pen: 10, touch: 18 };
const thinnest = 3;

const tool = () => document.querySelector("[name=tool]:checked").value;

// The cursor has a cell, and moveTo(cell).
export function attachEditor(canvas, store, cursor) {
  let drag = null; // the pointer that is down, its last cell, and the end or the letter that it holds

  function locate(event) {
    const box = canvas.getBoundingClientRect(), map = store.scene;
    const x = (event.clientX - box.left) / box.width * map.width;
    const y = (event.clientY - box.top) / box.height * map.height;
    const cell = cellAt(map, x, y), size = box.width / map.width;
    const distance = (end) => Math.hypot(centreOf(map, map[end]).X - x, centreOf(map, map[end]).Y - y) * size;
    const nearer = distance("start") <= distance("goal") ? "start" : "goal";
    const grabbed = map[nearer] === cell || distance(nearer) < (reach[event.pointerType] ?? reach.mouse);
    return { cell, end: grabbed ? nearer : null, thickness: Math.ceil(thinnest / size) };
  }

  // Starting on a cell that already has the tool's letter rubs it out.
  const letterFor = (cell) => (store.scene.cells[cell] === tool() ? ground : tool());

  function draw(from, to, letter, thickness = 1) {
    if (letter === "look") return;
    const cells = withLine(store.scene, from, to, letter, thickness);
    if (cells !== store.scene.cells) store.edit({ cells });
  }

  function place(end, cell) {
    if (store.scene.cells[cell] !== wall && store.scene[end] !== cell) store.edit({ [end]: cell });
  }

  canvas.onpointerdown = (event) => {
    if (drag || event.button !== 0) return;
    const { cell, end, thickness } = locate(event);
    drag = { pointer: event.pointerId, cell, end, letter: letterFor(cell) };
    canvas.setPointerCapture(event.pointerId);
    cursor.moveTo(cell);
    if (!end) draw(cell, cell, drag.letter, thickness);
  };

  canvas.onpointermove = (event) => {
    const { cell, end, thickness } = locate(event);
    canvas.style.cursor = (drag ? drag.end : end) ? "grab" : "";
    cursor.moveTo(cell);
    if (drag?.pointer !== event.pointerId || drag.cell === cell) return;
    if (drag.end) place(drag.end, cell);
    else draw(drag.cell, cell, drag.letter, thickness);
    drag.cell = cell;
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (drag?.pointer !== event.pointerId) return;
    drag = null;
    store.endStroke();
  };

  canvas.onfocus = () => cursor.moveTo(cursor.cell ?? store.scene.start);

  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey) return;
    const map = store.scene, cell = cursor.cell ?? map.start;
    const end = { s: "start", g: "goal" }[event.key.toLowerCase()];
    if (event.key in arrows) {
      const [dx, dy] = arrows[event.key].map((d) => (event.altKey ? 10 * d : d));
      cursor.moveTo(cellAt(map, columnOf(map, cell) + dx, rowOf(map, cell) + dy));
      if (event.shiftKey) draw(cell, cursor.cell, tool());
    } else if (event.key === " " || event.key === "Enter") {
      draw(cell, cell, letterFor(cell));
    } else if (end) {
      place(end, cell);
    } else {
      return;
    }
    event.preventDefault();
    store.endStroke();
  };
}
