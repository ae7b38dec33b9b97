// Ties each control marked data-setting to the field of the scene that it names, such as "left.weight".

const controls = () => document.querySelectorAll("[data-setting]");

export function attachSettings(store) {
  for (const control of controls()) {
    const isNumber = control.type === "number";
    control[isNumber ? "oninput" : "onchange"] = () => {
      if (!control.checkValidity()) return;
      const value = isNumber ? control.valueAsNumber : control.value;
      const [field, part] = control.name.split(".");
      store.set({ [field]: part ? { ...store.scene[field], [part]: value } : value });
    };
    if (isNumber) control.onchange = () => control.reportValidity();
    if (isNumber) control.onblur = () => showSettings(store.scene);
  }
  document.querySelector("#shuffle").onclick = () => store.set({ seed: (store.scene.seed + 1) >>> 0 });
}

export function showSettings(scene) {
  for (const control of controls()) {
    const value = control.name.split(".").reduce((object, field) => object[field], scene);
    if (control.type === "radio") control.checked = control.value === value;
    else if (control.type !== "number" || control.valueAsNumber !== value) control.value = value;
  }
  document.querySelector("main").dataset.view = scene.view;
  for (const element of document.querySelectorAll("[data-views]")) {
    element.hidden = !element.dataset.views.split(" ").includes(scene.view);
  }
}
