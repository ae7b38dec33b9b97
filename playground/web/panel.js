// One map on the page, with its choice of search and its figures.
import { describeCell, explainNumbers, facts, formula } from "./captions.js";
import { paint } from "./paint.js";
import { numbersFit } from "./paint-cells.js";
import { Pen } from "./pen.js";
import { Replay } from "./trace.js";

// Writing the same text again would make a screen reader repeat it.
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export class Panel {
  #side;
  #find;
  result = {};

  // The side is "left" or "right": the search in the scene that this panel chooses.
  constructor(side) {
    this.#side = side;
    this.element = document.querySelector("#panel").content.firstElementChild.cloneNode(true);
    this.#find = (selector) => this.element.querySelector(selector);
    this.canvas = this.#find("canvas");
    this.copyButton = this.#find(".copy");
    this.element.id = side;
    for (const control of this.element.querySelectorAll("[data-field]")) {
      control.name = `${side}.${control.dataset.field}`;
      control.dataset.setting = "";
      control.title = control.ariaLabel = `${side === "left" ? "First" : "Second"} ${control.dataset.label}`;
    }
    document.querySelector("#panels").append(this.element);
  }

  setResult(result = {}) {
    this.result = { ...result, replay: result.trace && new Replay(result.trace) };
  }

  arrange(scene) {
    const search = scene[this.#side], compares = scene.view === "compare";
    const name = compares ? this.#find("[data-field=algorithm]").selectedOptions[0].text : "The";
    this.element.hidden = this.#side === "right" && !compares;
    this.element.ariaLabel = `${name} result`;
    this.canvas.ariaLabel = `${name} map, ${scene.width} by ${scene.height} cells`;
    this.#find("[data-field=heuristic]").hidden = !["greedy", "astar", "weighted"].includes(search.algorithm);
    this.#find("[data-field=weight]").hidden = search.algorithm !== "weighted";
    this.#find(".frame").style.setProperty("--aspect", scene.width / scene.height);
    setText(this.#find(".formula"), formula(search));
  }

  draw(scene, colours, time, cursor, preview) {
    if (this.element.hidden) return;
    const { result } = this, step = Math.floor(time);
    result.replay?.seek(step);
    const pen = new Pen(this.canvas, scene, colours);
    paint(pen, result, time, cursor, preview);

    this.#find(".cell").ariaLive = document.activeElement === this.canvas ? "polite" : "off";
    setText(this.#find(".cell"), describeCell(scene, result, cursor));
    setText(this.#find(".note"), result.note ?? "Searching…");
    this.#find(".note").classList.toggle("warning", Boolean(result.warning));
    setText(this.#find(".hint"), explainNumbers(scene, result, numbersFit(pen)));
    this.#showFacts(facts(result, step));
  }

  #showFacts(facts) {
    const list = this.#find("dl");
    if (list.textContent === facts.map(({ label, value }) => label + value).join("")) return;
    list.replaceChildren(...facts.map(({ label, value }) => {
      const [pair, term, figure] = ["div", "dt", "dd"].map((tag) => document.createElement(tag));
      term.textContent = label;
      figure.textContent = value;
      pair.append(term, figure);
      return pair;
    }));
  }
}
