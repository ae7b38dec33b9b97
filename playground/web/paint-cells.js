// Paints the cells: their terrain, and what a search or a flow field knows of each.
import { centreOf, ground, wall } from "./cells.js";
import { mix, pixelOf } from "./palette.js";
import { closed, open, unseen } from "./trace.js";

// The least sizes of a cell, in CSS pixels, at which details can be made out.
const forShapes = 9, forDigit = 13, forNumber = 17;

export const numbersFit = (pen) => pen.size >= forNumber;

const flowBands = 12;

export function paintCells(pen, { replay, flow }, numbers) {
  const { colours, map: { cells } } = pen;
  const blue = pixelOf(colours.closed), yellow = pixelOf(colours.open), terrain = terrainPixels(colours);
  const tinted = (tint, share) => terrain.map((pixel, code) => (code === wall.charCodeAt(0) ? pixel : mix(pixel, tint, share)));
  const byState = Object.assign([], { [unseen]: terrain, [closed]: tinted(blue, 0.42), [open]: pen.size < forShapes ? tinted(yellow, 1) : terrain });
  const byBand = Array.from({ length: flowBands + 1 }, (_, band) => tinted(blue, 0.72 - 0.68 * band / flowBands));

  // The letters are the scene's, so an edit shows before any search has answered.
  const state = replay?.state, cost = flow?.cost, bandsPerCost = flowBands / (flow?.costliest || 1);
  pen.cells((pixels, first) => {
    for (let i = 0, cell = first; i < pixels.length; i++, cell++) {
      let shades = state ? byState[state[cell]] : terrain;
      if (cost && cost[cell] < Infinity) shades = byBand[Math.round(bandsPerCost * cost[cell])];
      pixels[i] = shades[cells.charCodeAt(cell)];
    }
  });

  if (pen.size >= forShapes) paintGridLines(pen);
  if (flow) paintArrows(pen, flow);
  else paintLabels(pen, replay, numbers);
}

// Returns a pixel for the code of each letter.
function terrainPixels(colours) {
  const [bare, mud, bog] = [colours.ground, colours.mud, colours.bog].map(pixelOf);
  const pixels = new Int32Array(64);
  pixels[wall.charCodeAt(0)] = pixelOf(colours.wall);
  pixels[ground.charCodeAt(0)] = bare;
  for (let cost = 2; cost <= 9; cost++) {
    pixels[String(cost).charCodeAt(0)] = cost < 3 ? mix(bare, mud, 0.5) : mix(mud, bog, (cost - 3) / 6);
  }
  return pixels;
}

function paintGridLines(pen) {
  const { left, top, right, bottom } = pen.inSight, lines = [];
  for (let X = left + 1; X < right; X++) lines.push([{ X, Y: top }, { X, Y: bottom }]);
  for (let Y = top + 1; Y < bottom; Y++) lines.push([{ X: left, Y }, { X: right, Y }]);
  pen.lines(lines, pen.colours.lines, 1, { alpha: 0.08 });
}

function paintLabels(pen, replay, numbers) {
  const showsNumbers = numbers !== "none" && numbersFit(pen);
  pen.eachCell(forShapes, (cell, centre) => {
    const letter = pen.map.cells[cell], state = replay?.state[cell] ?? unseen;
    if (letter === wall) return;
    if (state === open) pen.mark(centre, pen.size * (showsNumbers ? 0.48 : 0.36), { fill: pen.colours.open });
    const ink = state === open ? "#1b2130" : pen.colours.ink;
    if (showsNumbers && replay) {
      if (state === unseen) return;
      const value = numbers === "f" ? replay.f(cell) : replay[numbers][cell];
      pen.text(centre, String(+value.toFixed(value < 100 && pen.size >= 23 ? 1 : 0)), Math.max(9, pen.size * 0.37), ink);
    } else if (letter !== ground && pen.size >= forDigit) {
      pen.text(centre, letter, Math.max(8, pen.size * 0.42), ink, 400);
    }
  });
}

function paintArrows(pen, flow) {
  const arrows = [];
  pen.eachCell(forShapes, (cell, centre) => {
    if (flow.next[cell] < 0) return;
    const next = centreOf(pen.map, flow.next[cell]), angle = Math.atan2(next.Y - centre.Y, next.X - centre.X);
    const along = (from, turn, length) => ({ X: from.X + Math.cos(angle + turn) * length, Y: from.Y + Math.sin(angle + turn) * length });
    const tip = along(centre, 0, 0.24);
    arrows.push([along(centre, 0, -0.24), tip], [along(tip, 0.6, -0.2), tip, along(tip, -0.6, -0.2)]);
  });
  pen.lines(arrows, pen.colours.ink, Math.max(1, pen.size / 22), { alpha: 0.65 });
}
