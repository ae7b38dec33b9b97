// Undo and redo, ready-made maps and experiments, and files.
import { resized } from "./cells.js";
import { attempt } from "./message.js";

const largestFile = 4 << 20; // room for a map of 1024×1024, however it is spaced

const find = (id) => document.getElementById(id);

export function attachToolbar(store, library) {
  find("undo").onclick = () => store.undo();
  find("redo").onclick = () => store.redo();
  document.onkeydown = (event) => {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.target.matches("[type=number], dialog *")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) store.redo();
    else store.undo();
  };

  // A ready-made map is made afresh at the size chosen, and the user's own is stretched to it.
  find("ready-made").onchange = find("size").onchange = () => attempt("The map could not be made", async () => {
    const design = find("ready-made").value, [width, height] = (find("size").value || "25×17").split("×").map(Number);
    const map = design ? (await library.ask({ op: "readyMade", text: design, width, height })).map : resized(store.scene, width, height);
    store.replace({ ...map, design });
  });

  for (const button of find("experiments").querySelectorAll("button")) {
    button.onclick = () => attempt("The experiment could not be set up", async () => {
      store.replace((await library.ask({ op: "experiment", text: button.value })).scene);
      find("left").scrollIntoView({ block: "nearest" });
    });
  }

  const open = (file) => attempt(`${file.name} could not be opened`, async () => {
    if (file.size > largestFile) {
      throw new Error(`it is larger than ${largestFile >> 20} MiB. The playground opens only maps, as Moving AI .map files or plain text`);
    }
    const { map } = await library.ask({ op: "readFile", text: await file.text() });
    store.replace(map);
  });
  find("open").onclick = () => find("file").click();
  find("file").onchange = ({ target }) => {
    if (target.files.length > 0) open(target.files[0]);
    target.value = ""; // so that the same file can be opened again
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    if (event.dataTransfer.files.length > 0) open(event.dataTransfer.files[0]);
  };
}

export function showToolbar(store) {
  const { width, height, design } = store.scene, size = find("size");
  find("undo").disabled = !store.canUndo;
  find("redo").disabled = !store.canRedo;
  find("ready-made").value = design;
  size.options[0].text = size.value = `${width}×${height}`;
  size.selectedIndex = Math.max(0, size.selectedIndex);
}
