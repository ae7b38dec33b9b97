// Paints a panel: its cells, then its paths and agents, then the ends and the cursor.
import { centreOf } from "./cells.js";
import { markerOf } from "./marker.js";
import { paintAgents, paintPlans } from "./paint-agents.js";
import { paintCells } from "./paint-cells.js";
import { unseen } from "./trace.js";

// The time is in steps, and has a fraction while agents glide. A preview is a path that is newer than the result.
export function paint(pen, result, time, cursor, preview) {
  const { map, colours } = pen, step = Math.floor(time);
  paintCells(pen, result, map.numbers);
  if (result.polygons) pen.lines(result.polygons.map((p) => [...p, p[0]]), colours.closed, 1.25);
  if (result.routes && !preview) paintRoutes(pen, result.routes, step);
  if (result.replay?.bend) paintJumps(pen, result.replay);

  if (preview) {
    pen.lines([preview], colours.path, thickness(pen), { dash: [thickness(pen) * 3, thickness(pen) * 2] });
  } else if (step < result.steps && result.replay) {
    const { current, parent, bend } = result.replay;
    paintPath(pen, follow(map, parent, current, bend));
    if (current >= 0) pen.mark(centreOf(map, current), Math.max(3, pen.size * 0.5), { stroke: colours.path, roundness: 0.3 });
  } else {
    if (result.rival) pen.lines([result.rival], colours.ink, Math.max(1.25, thickness(pen) * 0.4), { dash: [4, 5] });
    if (result.path) paintPath(pen, result.path);
  }
  if (result.flow && cursor !== null) pen.lines([follow(map, result.flow.next, cursor)], colours.ink, thickness(pen) * 0.7);
  if (result.agents) paintPlans(pen, result.agents, time);

  paintEnd(pen, map.start, "S", 1);
  paintEnd(pen, map.goal, "G", 0.3);
  if (result.agents) paintAgents(pen, result.agents, time);
  if (cursor !== null) pen.mark(centreOf(map, cursor), Math.max(4, pen.size / 2), { stroke: colours.accent, roundness: 0.2 });
}

function thickness(pen) {
  const isInTheWay = pen.map.numbers !== "none" && ["compare", "knight"].includes(pen.map.view);
  return isInTheWay ? 1.5 : Math.max(2, Math.min(6, pen.size * 0.2));
}

// Lists the cells along links that the library gave, which end at -1. A link that is a jump has a bend.
function follow(map, links, from, bends) {
  const line = [];
  for (let cell = from; cell >= 0; cell = links[cell]) {
    line.push(centreOf(map, cell));
    if (bends) line.push(centreOf(map, bends[cell]));
  }
  return line;
}

// Joins each cell that a search has seen to the one that it jumped from.
function paintJumps(pen, { state, parent, bend }) {
  const leastSize = 4, jumps = [];
  pen.eachCell(leastSize, (cell, centre) => {
    if (state[cell] === unseen || parent[cell] < 0) return;
    jumps.push([centre, centreOf(pen.map, bend[cell]), centreOf(pen.map, parent[cell])]);
  });
  pen.lines(jumps, pen.colours.closed, 1.25);
}

function paintPath(pen, line) {
  const { colours } = pen, width = thickness(pen);
  if (width >= 2) pen.lines([line], colours.casing, width * 1.6, { alpha: 0.85 });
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

// The marker of an end that is out of sight is hollow.
function paintEnd(pen, cell, letter, roundness) {
  const { point, radius, isInSight } = markerOf(pen.canvas, pen.map, cell), { path, casing } = pen.colours;
  const [fill, ink] = isInSight ? [path, casing] : [casing, path];
  pen.mark(point, radius, { fill, stroke: ink, roundness });
  pen.text(point, letter, radius * 1.25, ink, 700);
}
