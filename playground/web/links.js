// Keeps the scene in the page's address, and opens the scene that an address holds.
import { attempt } from "./message.js";

// The address lags this far behind the scene, in milliseconds, since browsers limit how often it may change.
const lag = 500;

const storageKey = `scene at ${location.pathname}`;

export class Links {
  #library;
  #timer;

  constructor(library) { this.#library = library; }

  // Returns the scene to begin with: the one from before a reload, or the address's, or else a newcomer's.
  async firstScene() {
    const { scene } = await this.#library.ask({ op: "first" });
    return { ...scene, design: "garden", ...sceneBeforeReload() ?? await this.#read(location.href) };
  }

  attach(store) {
    window.onhashchange = async (event) => {
      const scene = await this.#read(event.newURL);
      if (scene) store.replace(scene);
    };
    // A reload does not wait for the address to catch up.
    window.onpagehide = () => withStorage((storage) => storage.setItem(storageKey, JSON.stringify(store.scene)));
    if (sceneBeforeReload()) this.updateSoon(store.scene);
  }

  updateSoon(scene) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => history.replaceState(null, "", await this.linkTo(scene)), lag);
  }

  async linkTo(scene) {
    const { text } = await this.#library.ask({ op: "link", scene });
    return new URL(`#${text}`, location.href).href;
  }

  // Returns nothing if the address holds no scene.
  async #read(url) {
    const text = new URL(url).hash.slice(1);
    let scene;
    if (text) await attempt("The link could not be opened", async () => ({ scene } = await this.#library.ask({ op: "readLink", text })));
    return scene && { ...scene, design: "" };
  }
}

function sceneBeforeReload() {
  const wasReloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  return withStorage((storage) => (wasReloaded ? JSON.parse(storage.getItem(storageKey)) : storage.removeItem(storageKey)));
}

// A browser may refuse its storage, and then the address must do.
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}
