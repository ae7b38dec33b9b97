// Zooms and pans, by buttons, wheel, fingers and keys.
import { cellAt, centreOf } from "./cells.js";
import { arrows, isLooking } from "./editor.js";
import { placeOfEvent, viewport } from "./viewport.js";

const middle = { x: 0.5, y: 0.5 };
const zoomKeys = { "+": 2, "=": 2, "-": 0.5, 0: 0 };

// How far a wheel turns to double the zoom, for each deltaMode: in pixels, lines and pages.
const wheelToDouble = [200, 6, 1];
const touchpadPinchGain = 3; // such a pinch comes as short turns of a wheel, with Ctrl

const find = (id) => document.getElementById(id);

export function attachZoom(canvases, store, cursor) {
  // Zooms about the cursor, if that is in sight.
  function zoomBy(factor) {
    const point = cursor.cell !== null && centreOf(store.scene, cursor.cell);
    viewport.move(factor, point && viewport.shows(point) ? viewport.placeOf(point) : middle);
  }

  function onKey(event) {
    const isCommand = event.ctrlKey || event.metaKey;
    if (isCommand && event.key in arrows) {
      const [dx, dy] = arrows[event.key];
      viewport.move(1, { x: middle.x + dx / 2, y: middle.y + dy / 2 }, middle);
      const { X, Y } = viewport.pointAt(middle);
      cursor.moveTo(cellAt(store.scene, X, Y));
    } else if (!isCommand && event.key in zoomKeys) {
      zoomBy(zoomKeys[event.key]);
    } else {
      return;
    }
    event.preventDefault();
  }

  find("zoom-in").onclick = () => zoomBy(2);
  find("zoom-out").onclick = () => zoomBy(0.5);
  find("zoom-fit").onclick = () => viewport.fit();
  viewport.addEventListener("change", showZoom);
  for (const canvas of canvases) {
    canvas.addEventListener("keydown", onKey);
    canvas.addEventListener("wheel", onWheel, { passive: false });
    followPointers(canvas);
  }
}

function showZoom() {
  // A button that was truly disabled would lose the keyboard's focus.
  find("zoom-in").ariaDisabled = viewport.zoom === viewport.closestZoom;
  find("zoom-out").ariaDisabled = find("zoom-fit").ariaDisabled = viewport.zoom === 1;
  find("panels").classList.toggle("zoomed", viewport.zoom > 1);
}

function onWheel(event) {
  // The page keeps a scroll that is under way, and one that the whole map has no use for.
  if (!event.cancelable || viewport.zoom === 1 && event.deltaY >= 0 && !event.ctrlKey) return;
  event.preventDefault();
  const place = placeOfEvent(event);
  if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
    viewport.move(1, place, { ...place, x: place.x - event.deltaX / event.target.clientWidth });
  } else {
    const doublings = -event.deltaY / wheelToDouble[event.deltaMode] * (event.ctrlKey ? touchpadPinchGain : 1);
    viewport.move(2 ** doublings, place);
  }
}

// Two fingers pinch and pan. One pointer pans with the Look tool, or with a button that does not draw.
function followPointers(canvas) {
  const places = new Map(); // of the pointers that are down

  function grip() {
    const [a, b = a] = places.values();
    const spread = Math.hypot((a.x - b.x) * canvas.clientWidth, (a.y - b.y) * canvas.clientHeight);
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.max(1, spread) };
  }

  let pans = false;
  canvas.addEventListener("pointerdown", (event) => {
    places.set(event.pointerId, placeOfEvent(event));
    pans = places.size > 1 || event.button !== 0 || isLooking();
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!places.has(event.pointerId)) return;
    const before = grip();
    places.set(event.pointerId, placeOfEvent(event));
    const after = grip();
    if (pans) viewport.move(after.spread / before.spread, before, after);
  });
  for (const type of ["pointerup", "pointercancel", "lostpointercapture"]) {
    canvas.addEventListener(type, (event) => places.delete(event.pointerId));
  }
  canvas.oncontextmenu = (event) => event.preventDefault();
}
