// A cell is named by its place in the map's letters, row by row.

export const wall = "#";
export const ground = ".";

export const cellAt = (map, x, y) => clamp(y, map.height) * map.width + clamp(x, map.width);
export const columnOf = (map, cell) => cell % map.width;
export const rowOf = (map, cell) => Math.floor(cell / map.width);
export const centreOf = (map, cell) => ({ X: columnOf(map, cell) + 0.5, Y: rowOf(map, cell) + 0.5 });

const clamp = (n, size) => Math.max(0, Math.min(size - 1, Math.floor(n)));

// Returns the map's letters with a line drawn on them, which spares the start and the goal.
export function withLine(map, from, to, letter, thickness) {
  const letters = new TextEncoder().encode(map.cells);
  const a = centreOf(map, from), b = centreOf(map, to);
  const length = Math.max(Math.abs(b.X - a.X), Math.abs(b.Y - a.Y), 1);
  for (let i = 0; i <= length; i++) {
    const left = a.X + (b.X - a.X) * i / length - (thickness >> 1);
    const top = a.Y + (b.Y - a.Y) * i / length - (thickness >> 1);
    for (let dab = 0; dab < thickness ** 2; dab++) {
      const cell = cellAt(map, left + dab % thickness, top + Math.floor(dab / thickness));
      const isEnd = cell === map.start || cell === map.goal;
      if (letter !== wall || !isEnd) letters[cell] = letter.charCodeAt(0);
    }
  }
  return new TextDecoder().decode(letters);
}
