// Play, pause, step and scrub.

const find = (id) => document.getElementById(id);

export class Timeline {
  #onChange;
  #frame = null;
  #rate = 1;
  steps = 0;
  time = 0;

  constructor(onChange) {
    this.#onChange = onChange;
    find("play").onclick = () => (this.#frame ? this.#jump(this.step) : this.#play());
    find("back").onclick = () => this.#jump(this.step - 1);
    find("forward").onclick = () => this.#jump(this.step === this.steps ? 0 : this.step + 1);
    find("scrub").oninput = () => this.#jump(find("scrub").valueAsNumber);
  }

  get step() { return Math.floor(this.time); }

  // Takes up a new result. A search is shown finished, so that its path follows each edit.
  // Agents wait at their starts, and routes begin with the cheapest.
  reset(view, steps) {
    this.steps = steps;
    // The rate is in steps a second. Agents must stay slow enough to follow, however long their plan.
    this.#rate = { routes: 1.5, agents: Math.max(4, Math.sqrt(steps) / 3) }[view] ?? Math.max(8, steps / 7);
    find("timeline").hidden = ["flow", "angle"].includes(view);
    for (const id of ["play", "back", "forward", "scrub"]) find(id).disabled = steps === 0;
    this.#jump(["agents", "routes"].includes(view) ? 0 : steps);
  }

  label(text) {
    find("position").textContent = find("scrub").ariaValueText = this.steps > 0 ? text : "No steps";
  }

  #jump(step) {
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    this.#show(step);
  }

  #play() {
    let before;
    const advance = (now) => {
      const time = this.time + (now - (before ?? now)) / 1000 * this.#rate * find("speed").value;
      before = now;
      this.#frame = time < this.steps ? requestAnimationFrame(advance) : null;
      this.#show(time);
    };
    this.#frame = requestAnimationFrame(advance);
    this.#show(this.time < this.steps ? this.time : 0);
  }

  #show(time) {
    this.time = Math.max(0, Math.min(this.steps, time));
    Object.assign(find("scrub"), { max: this.steps, value: this.step });
    find("play").textContent = this.#frame ? "Pause" : "Play";
    this.#onChange();
  }
}
