// Puts a result into words.
import { columnOf, ground, rowOf, wall } from "./cells.js";
import { open, unseen } from "./trace.js";

const decimal = (n) => String(+n.toFixed(2));

export function formula({ algorithm, weight }) {
  return { breadth: "f = g, in steps", dijkstra: "f = g", greedy: "f = h", astar: "f = g + h", gridpath: "f = g + h", weighted: `f = g + ${weight}h` }[algorithm];
}

export function describeCell(map, { replay, flow, countsSteps }, cell) {
  if (cell === null) return replay ? "Point at a cell to see its g, h and f." : "Point at a cell to read it.";
  const letter = map.cells[cell];
  const end = cell === map.start ? "Start " : cell === map.goal ? "Goal " : "";
  const parts = [`${end}(${columnOf(map, cell)}, ${rowOf(map, cell)})`];
  if (letter !== ground) parts.push(letter === wall ? "wall" : `×${letter}`);
  if (letter === wall) return parts.join(" · ");
  if (flow) parts.push(flow.cost[cell] < Infinity ? `${decimal(flow.cost[cell])} to the goal` : "cut off");
  if (replay?.state[cell] === unseen) {
    parts.push("not seen");
  } else if (replay) {
    parts.push(replay.state[cell] === open ? "open" : "closed");
    const g = replay.g[cell], unit = countsSteps ? (g === 1 ? " step" : " steps") : "";
    parts.push(`g = ${decimal(g)}${unit}`, `h = ${decimal(replay.h[cell])}`, `f = ${decimal(replay.f(cell))}`);
  }
  return parts.join(" · ");
}

// Says what a user who asked for numbers in the cells could not guess.
export function explainNumbers({ numbers }, { replay, countsSteps }, fit) {
  if (numbers === "none" || !replay) return "";
  if (!fit) return "The cells are too small for numbers. Zoom in to see them.";
  return countsSteps && numbers !== "h" ? `Here ${numbers} counts steps, whatever they cost.` : "";
}

// Returns the results of a search that was ended early, with advice.
export function unfinished({ view, turns }, reason) {
  const advice = {
    agents: `Try fewer agents, ${turns ? "no turning, " : ""}wider corridors or a smaller map.`,
    routes: "Try fewer routes or a smaller map.",
    angle: "Try fewer patches of terrain or a smaller map.",
  }[view] ?? "Try a smaller map, or move S and G closer together.";
  const result = { cost: "unknown", note: `${reason} ${advice}`, warning: true };
  return view === "compare" ? [result, result] : [result];
}

// Returns the figures under a map. While a search is replayed, its work is counted up to the step.
export function facts(result, step) {
  const soFar = result.replay && step < result.steps ? { Expanded: step, Seen: result.replay.seen } : {};
  return [{ label: "Cost", value: result.routes?.[step].cost ?? result.cost ?? "…" }, ...result.facts ?? []]
    .map(({ label, value }) => ({ label, value: label in soFar ? `${soFar[label]} / ${value}` : value }));
}

export function position(view, result, step, steps) {
  if (view === "routes") return `Route ${step + 1} of ${steps + 1}: ${result.routes?.[step].cost}`;
  return `${view === "agents" ? "Tick" : "Step"} ${step} of ${steps}`;
}
