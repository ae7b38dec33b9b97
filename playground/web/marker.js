// Says where the marker of the start or the goal is, so that what is drawn is what can be grabbed.
import { centreOf, clamp } from "./cells.js";
import { cellSize, viewport } from "./viewport.js";

// In CSS pixels.
const leastRadius = 8, radiusOverSpecks = 10, largestRadius = 22;

// Cells under this size are too small to aim at, so a marker may cover its neighbours.
export const leastToAim = 8;

// A marker is always whole and in sight: if its cell is at the canvas's edge or beyond, it waits just inside.
export function markerOf(canvas, map, cell) {
  const size = cellSize(canvas), centre = centreOf(map, cell), isInSight = viewport.shows(centre);
  const radius = size < leastToAim || !isInSight ? radiusOverSpecks : clamp(size * 0.46, leastRadius, largestRadius);
  const inside = (place, pixels, margin = Math.min(0.5, (radius + 1) / pixels)) => clamp(place, margin, 1 - margin);
  const { x, y } = viewport.placeOf(centre);
  return { point: viewport.pointAt({ x: inside(x, canvas.clientWidth), y: inside(y, canvas.clientHeight) }), radius, isInSight };
}
