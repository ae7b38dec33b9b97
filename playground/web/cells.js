// A cell is named by its place in the map's letters, row by row.

export const wall = "#";
export const ground = ".";

export const clamp = (n, least, most) => Math.max(least, Math.min(most, n));

export const cellAt = (map, x, y) => clamp(Math.floor(y), 0, map.height - 1) * map.width + clamp(Math.floor(x), 0, map.width - 1);
export const columnOf = (map, cell) => cell % map.width;
export const rowOf = (map, cell) => Math.floor(cell / map.width);
export const centreOf = (map, cell) => ({ X: columnOf(map, cell) + 0.5, Y: rowOf(map, cell) + 0.5 });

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

// Returns the map stretched or shrunk to another size. Each new cell takes the letter that lies under its centre.
export function resized(map, width, height) {
  const size = { width, height }, letters = new Uint8Array(width * height);
  const carry = (cell, from, to) => {
    const { X, Y } = centreOf(from, cell);
    return cellAt(to, X * to.width / from.width, Y * to.height / from.height);
  };
  for (let cell = 0; cell < letters.length; cell++) letters[cell] = map.cells.charCodeAt(carry(cell, size, map));
  const [start, goal] = [map.start, map.goal].map((end) => {
    const cell = carry(end, map, size);
    letters[cell] = map.cells.charCodeAt(end); // so that it is not in a wall
    return cell;
  });
  return { ...size, cells: new TextDecoder().decode(letters), start, goal };
}
