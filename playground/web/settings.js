// Ties each control marked data-setting to the field of the scene that it names, such as "left.weight".
import { say } from "./message.js";

const controls = () => document.querySelectorAll("[data-setting]");

export function attachSettings(store) {
  for (const control of controls()) {
    const [field, part] = control.name.split(".");
    const set = (value) => store.set({ [field]: part ? { ...store.scene[field], [part]: value } : value });
    if (control.type === "number") attachNumber(control, set, () => showSettings(store.scene));
    else control.onchange = () => set(control.type === "checkbox" ? control.checked : control.value);
  }
  document.querySelector("#shuffle").onclick = () => store.set({ seed: (store.scene.seed + 1) >>> 0 });
}

// A number counts as it is typed. One that is not allowed becomes the nearest that is: at once if it is too high,
// and otherwise when the typing ends, since more digits may put it right.
function attachNumber(control, set, restore) {
  const correct = () => {
    const typed = control.valueAsNumber, rounded = control.step === "any" ? typed : Math.round(typed);
    if (control.validity.valid || Number.isNaN(typed)) return;
    control.value = Math.max(control.min, Math.min(control.max, rounded));
    set(control.valueAsNumber);
    say(`${typed} became ${control.value}: this setting takes ${control.step === "any" ? "" : "whole "}numbers from ${control.min} to ${control.max}.`);
  };
  control.oninput = () => {
    if (control.validity.valid) set(control.valueAsNumber);
    else if (control.validity.rangeOverflow) correct();
  };
  control.onchange = correct;
  control.onblur = restore;
}

export function showSettings(scene) {
  const turns = scene.view === "agents" && scene.turns;
  const shown = turns ? { ...scene, moves: "four" } : scene; // as in Scene.GridOptions
  for (const control of controls()) {
    const value = control.name.split(".").reduce((object, field) => object[field], shown);
    if (control.type === "radio") control.checked = control.value === value;
    else if (control.type === "checkbox") control.checked = value;
    else if (control.type !== "number" || control.valueAsNumber !== value) control.value = value;
  }
  document.querySelector("[name=moves]").disabled = turns;
  document.querySelector("main").dataset.view = scene.view;
  for (const element of document.querySelectorAll("[data-views]")) {
    element.hidden = !element.dataset.views.split(" ").includes(scene.view);
  }
}
