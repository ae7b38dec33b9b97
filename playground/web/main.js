// Starts the library, and joins the parts of the page.
import { attachEditor } from "./editor.js";
import { compileLibrary, Library } from "./library.js";
import { Links } from "./links.js";
import { attempt } from "./message.js";
import { attachSettings, showSettings } from "./settings.js";
import { copyLink, copyProgram } from "./share.js";
import { Stage } from "./stage.js";
import { Store } from "./store.js";
import { attachToolbar, showToolbar } from "./toolbar.js";
import { attachZoom } from "./zoom.js";

attempt("The playground could not start", async () => {
  const module = await compileLibrary();
  // The stage searches in a worker of its own, so files, links and previews never wait behind a search.
  const library = new Library(module);
  const stage = new Stage(module, library);

  const links = new Links(library);
  const store = new Store(await links.firstScene(), () => {
    show();
    links.updateSoon(store.scene);
  });

  function show() {
    showSettings(store.scene);
    showToolbar(store);
    stage.show(store.scene);
  }

  attachSettings(store);
  attachToolbar(store, library);
  stage.panels.forEach((panel, i) => {
    attachEditor(panel.canvas, store, stage.cursor);
    panel.copyButton.onclick = () => copyProgram(library, store.scene, i);
  });
  attachZoom(stage.panels.map((panel) => panel.canvas), store, stage.cursor);
  links.attach(store);
  document.querySelector("#share").onclick = () => copyLink(links, store.scene);

  document.querySelector("#loading").hidden = true;
  document.querySelector("main").hidden = false;
  for (const element of document.querySelectorAll("[inert]")) element.inert = false;
  show();
});
