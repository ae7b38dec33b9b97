// Paints many agents, each of which is a views.Agent. The time may lie between two ticks.
import { centreOf } from "./cells.js";

const betweenCells = -1; // as in agents.go

const atTick = (list, tick) => list[Math.min(tick, list.length - 1)];

// A slow step glides over all of its ticks.
export function placeAt(map, { cells }, time) {
  let left = Math.floor(time), arrives = left + 1;
  while (atTick(cells, left) === betweenCells) left--;
  while (atTick(cells, arrives) === betweenCells) arrives++;
  const from = centreOf(map, atTick(cells, left)), to = centreOf(map, atTick(cells, arrives));
  const share = (time - left) / (arrives - left);
  return { X: from.X + (to.X - from.X) * share, Y: from.Y + (to.Y - from.Y) * share };
}

// Returns radians clockwise from east. A turn between north and east goes the short way round.
export function angleAt({ headings }, time) {
  const tick = Math.floor(time), from = atTick(headings, tick);
  const turn = (atTick(headings, tick + 1) - from + 5) % 4 - 1;
  return (from + turn * (time - tick)) * Math.PI / 2;
}

// Paints where each agent goes next. In a crowd, only a few steps can be told apart.
export function paintPlans(pen, agents, time) {
  const { map, colours } = pen, next = Math.floor(time) + 1, ticksAhead = agents.length > 40 ? 4 : 40;
  const [first, ...others] = agents.map((agent) => {
    const ahead = agent.cells.subarray(next, next + ticksAhead).filter((cell) => cell !== betweenCells);
    return [placeAt(map, agent, time), ...Array.from(ahead, (cell) => centreOf(map, cell))];
  });
  pen.lines(others, colours.closed, Math.max(1, pen.size / 16), { alpha: 0.7 });
  pen.lines([first], colours.path, Math.max(1.5, pen.size / 10));
}

export function paintAgents(pen, agents, time) {
  const { map, colours } = pen, radius = Math.max(3, pen.size * (agents[0].headings ? 0.33 : 0.4));
  const number = (point, i, ink) => pen.size >= 13 && pen.text(point, String(i + 1), Math.max(8, radius * (i < 99 ? 0.95 : 0.75)), ink, 600);
  // A goal is smaller than its cell, so that the terrain shows round it. G marks the first agent's.
  for (const [i, { cells }] of agents.entries()) {
    if (i === 0) continue;
    const goal = centreOf(map, cells.at(-1));
    pen.mark(goal, Math.max(3, pen.size * 0.34), { fill: colours.ground, stroke: colours.accent, width: 1.25, roundness: 0.3 });
    number(goal, i, colours.accent);
  }
  for (const [i, agent] of agents.entries()) {
    const place = placeAt(map, agent, time), fill = i === 0 ? colours.path : colours.accent;
    pen.mark(place, radius, { fill, stroke: colours.casing, width: 1 });
    if (agent.headings) paintHeading(pen, place, radius, angleAt(agent, time), fill);
    number(place, i, colours.casing);
  }
}

// Draws a disc out to a point, on the side that it faces.
function paintHeading(pen, { X, Y }, radius, angle, colour) {
  const toward = (turn, radii) => {
    const length = radii * radius / pen.size;
    return { X: X + Math.cos(angle + turn) * length, Y: Y + Math.sin(angle + turn) * length };
  };
  pen.lines([[toward(0.7, 0.7), toward(0, 1.4), toward(-0.7, 0.7)]], colour, radius * 0.45);
}
