// Paints many agents. Each has a path: its cell at each tick. The time may lie between two ticks.
import { centreOf } from "./cells.js";

const cellAtTick = (map, path, tick) => centreOf(map, path[Math.min(tick, path.length - 1)]);

function placeAt(map, path, time) {
  const tick = Math.floor(time), from = cellAtTick(map, path, tick), to = cellAtTick(map, path, tick + 1);
  return { X: from.X + (to.X - from.X) * (time - tick), Y: from.Y + (to.Y - from.Y) * (time - tick) };
}

// Paints where each agent goes next. In a crowd, only a few steps can be told apart.
export function paintPlans(pen, paths, time) {
  const { map, colours } = pen, next = Math.floor(time) + 1, ticksAhead = paths.length > 40 ? 4 : 40;
  const [first, ...others] = paths.map((path) =>
    [placeAt(map, path, time), ...Array.from(path.subarray(next, next + ticksAhead), (cell) => centreOf(map, cell))]);
  pen.lines(others, colours.closed, Math.max(1, pen.size / 16), { alpha: 0.7 });
  pen.lines([first], colours.path, Math.max(1.5, pen.size / 10));
}

export function paintAgents(pen, paths, time) {
  const { map, colours } = pen, radius = Math.max(3, pen.size * 0.4);
  const token = (point, i, ink, style) => {
    pen.mark(point, radius, style);
    if (pen.size >= 13) pen.text(point, String(i + 1), Math.max(8, pen.size * 0.4), ink, 600);
  };
  const home = { fill: colours.ground, stroke: colours.accent, width: 1.25, roundness: 0.3 };
  for (const [i, path] of paths.entries()) {
    if (i > 0) token(cellAtTick(map, path, Infinity), i, colours.accent, home); // G marks the first one's
  }
  for (const [i, path] of paths.entries()) {
    token(placeAt(map, path, time), i, colours.casing, { fill: i === 0 ? colours.path : colours.accent, stroke: colours.casing, width: 1 });
  }
}
