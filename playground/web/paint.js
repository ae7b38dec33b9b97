// Paints a panel: its cells, then its paths and agents, then the ends and the cursor.
import { centreOf } from "./cells.js";
import { paintCells } from "./paint-cells.js";

// The time is in steps, and has a fraction while agents glide.
export function paint(pen, result, time, cursor) {
  const { map, colours } = pen, step = Math.floor(time);
  paintCells(pen, result, map.numbers);
  if (result.polygons) pen.lines(result.polygons.map((p) => [...p, p[0]]), colours.closed, 1.25);
  if (result.routes) paintRoutes(pen, result.routes, step);

  if (step < result.steps && result.replay) {
    const { current, parent } = result.replay;
    paintPath(pen, follow(map, parent, current));
    if (current >= 0) pen.mark(centreOf(map, current), Math.max(3, pen.size * 0.5), { stroke: colours.path, roundness: 0.3 });
  } else {
    if (result.rival) pen.lines([result.rival], colours.ink, Math.max(1.25, thickness(pen) * 0.4), { dash: [4, 5] });
    if (result.path) paintPath(pen, result.path);
  }
  if (result.flow && cursor !== null) pen.lines([follow(map, result.flow.next, cursor)], colours.ink, thickness(pen) * 0.7);

  paintEnd(pen, map.start, "S", 1);
  paintEnd(pen, map.goal, "G", 0.3);
  if (result.agents) paintAgents(pen, result.agents, time);
  if (cursor !== null) pen.mark(centreOf(map, cursor), Math.max(4, pen.size / 2), { stroke: colours.accent, roundness: 0.2 });
}

function thickness(pen) {
  const isInTheWay = pen.map.numbers !== "none" && ["compare", "knight"].includes(pen.map.view);
  return isInTheWay ? 1.5 : Math.max(2, Math.min(6, pen.size * 0.2));
}

// Lists the cells along links that the library gave, which end at -1.
function follow(map, links, from) {
  const line = [];
  for (let cell = from; cell >= 0; cell = links[cell]) line.push(centreOf(map, cell));
  return line;
}

function paintPath(pen, line) {
  const { colours } = pen, width = thickness(pen);
  if (width > 2) pen.lines([line], colours.casing, width + 3, { alpha: 0.85 });
  pen.lines([line], colours.path, width);
  if (pen.size < 9 || !["knight", "angle"].includes(pen.map.view) || width < 2) return;
  for (const point of line) pen.mark(point, width + 1, { fill: colours.path, stroke: colours.casing, width: 1.5 });
}

// Routes share most of their cells, so the others are spread side by side where there is room.
function paintRoutes(pen, routes, chosen) {
  const spread = ({ path }, i) => {
    const shift = 0.6 * ((i + 0.5) / routes.length - 0.5);
    return path.map(({ X, Y }) => ({ X: X + shift * 0.4, Y: Y + shift }));
  };
  const lines = pen.size < 4 ? distinctPieces(routes) : routes.map(spread);
  pen.lines(lines, pen.colours.closed, Math.max(1, thickness(pen) * 0.35));
  paintPath(pen, routes[chosen].path);
}

// On a large map, each straight piece is drawn once, however many routes take it.
function distinctPieces(routes) {
  routes.pieces ??= [...new Map(routes.flatMap(({ path }) =>
    path.slice(1).map((to, i) => [`${path[i].X} ${path[i].Y} ${to.X} ${to.Y}`, [path[i], to]]))).values()];
  return routes.pieces;
}

function paintEnd(pen, cell, letter, roundness) {
  const centre = centreOf(pen.map, cell), radius = Math.max(8, pen.size * 0.46);
  pen.mark(centre, radius, { fill: pen.colours.path, stroke: pen.colours.casing, roundness });
  pen.text(centre, letter, radius * 1.25, pen.colours.casing, 700);
}

function paintAgents(pen, agents, time) {
  const { map, colours } = pen, tick = Math.floor(time), radius = Math.max(3, pen.size * 0.4);
  const ticksAhead = agents.length > 40 ? 4 : 40;
  const cellAtTick = (path, t) => centreOf(map, path[Math.min(t, path.length - 1)]);
  const places = agents.map((path) => {
    const from = cellAtTick(path, tick), to = cellAtTick(path, tick + 1), share = time - tick;
    return { X: from.X + (to.X - from.X) * share, Y: from.Y + (to.Y - from.Y) * share };
  });
  const ahead = agents.map((path, i) => [places[i], ...Array.from(path.subarray(tick + 1, tick + 1 + ticksAhead), (cell) => centreOf(map, cell))]);
  pen.lines(ahead.slice(1), colours.closed, Math.max(1, pen.size / 16), { alpha: 0.6 });
  pen.lines(ahead.slice(0, 1), colours.path, thickness(pen) * 0.6);

  const number = (point, i, colour) => pen.size >= 13 && pen.text(point, String(i + 1), Math.max(8, pen.size * 0.4), colour, 600);
  agents.forEach((path, i) => {
    if (i === 0) return; // G marks its goal
    pen.mark(cellAtTick(path, Infinity), radius, { fill: colours.ground, stroke: colours.accent, width: 1.25, roundness: 0.3 });
    number(cellAtTick(path, Infinity), i, colours.accent);
  });
  places.forEach((place, i) => {
    pen.mark(place, radius, { fill: i === 0 ? colours.path : colours.accent, stroke: colours.casing, width: 1 });
    number(place, i, colours.casing);
  });
}
