// "Copy link" and "Copy as Go".
import { attempt } from "./message.js";

const dialog = document.querySelector("dialog");
const longestShown = 60000; // letters; laying out a large map would stall the page

dialog.querySelector("button").onclick = () => dialog.close();

// The text is shown too, since a browser may refuse the clipboard.
async function copy(title, text, advice) {
  const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
  const area = dialog.querySelector("textarea");
  dialog.querySelector("h2").textContent = title;
  dialog.querySelector("p").textContent = `${copied ? "Copied." : "Copy this text."} ${advice}`;
  area.value = copied && text.length > longestShown ? `${text.slice(0, longestShown)}\n… (the copy is whole)` : text;
  area.wrap = text.includes("\n") ? "off" : "soft";
  dialog.showModal();
  if (!copied) {
    area.focus();
    area.select();
  }
}

export function copyProgram(library, scene, panel) {
  attempt("The program could not be written", async () => {
    const { text } = await library.ask({ op: "program", scene, panel });
    await copy("This map and search, in Go", text, "Save it as main.go in a module that has the library, and run it to print the cost.");
  });
}

export function copyLink(links, scene) {
  attempt("The link could not be made", async () => {
    await copy("A link to this scene", await links.linkTo(scene), "It holds the map and the settings.");
  });
}
