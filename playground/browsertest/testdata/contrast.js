// Lists what falls short of WCAG 2's level AA: 4.5 to 1 for text, and 3 to 1 for the edges of fields and for marks on the map.
(() => {
  const luminance = (colour) => {
    const channels = colour.startsWith("#") ? colour.match(/\w\w/g).map((hex) => parseInt(hex, 16)) : colour.match(/[\d.]+/g);
    const [r, g, b] = channels.map((c) => c / 255).map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };
  const faults = [];
  const check = (what, front, back, least) => {
    const [dark, light] = [front, back].map(luminance).sort((a, b) => a - b), ratio = (light + 0.05) / (dark + 0.05);
    if (!(ratio >= least)) faults.push(`${what}: ${ratio.toFixed(2)}`);
  };
  const behind = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : colour;
  };

  for (const element of document.body.querySelectorAll(":not(:disabled, option)")) {
    if (!element.checkVisibility()) continue;
    const style = getComputedStyle(element), name = element.name || element.ariaLabel || element.textContent;
    const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    if (hasText || element.matches("button, select, textarea, [type=number]")) check(name, style.color, behind(element), 4.5);
    if (element.matches("select, [type=number]")) check(`the edge of ${name}`, style.borderTopColor, behind(element.parentElement), 3);
  }

  const theme = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
  const onMap = (front, backs, least) => backs.forEach((back) => check(`${front} on ${back}`, theme(front), theme(back), least));
  onMap("ink", ["ground", "mud", "bog"], 4.5);
  onMap("casing", ["path", "accent"], 4.5);
  onMap("accent", ["ground"], 4.5);
  onMap("path", ["ground", "mud"], 3);
  onMap("wall", ["ground", "mud"], 3);
  onMap("closed", ["ground"], 3);
  return faults.join("\n");
})()
