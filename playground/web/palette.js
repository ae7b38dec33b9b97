// The map's colours, from theme.css.

const names = ["ground", "wall", "mud", "bog", "lines", "closed", "open", "path", "ink", "casing", "accent"];

export function readPalette() {
  const style = getComputedStyle(document.documentElement);
  return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]));
}

// A pixel is the four bytes of an ImageData, read as one little-endian number.
export function pixelOf(colour) {
  const rgb = parseInt(colour.slice(1), 16);
  return 0xff000000 | (rgb & 0xff) << 16 | rgb & 0xff00 | rgb >> 16;
}

export function mix(from, to, share) {
  const channel = (shift) => (from >> shift & 0xff) * (1 - share) + (to >> shift & 0xff) * share << shift;
  return 0xff000000 | channel(16) | channel(8) | channel(0);
}
