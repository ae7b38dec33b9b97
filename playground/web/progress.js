// Shows how long a slow search has run, with a button that stops it.

export class Progress {
  #bar = Object.assign(document.createElement("div"), { id: "progress", hidden: true });
  #clock = document.createElement("span");
  #timer;

  constructor(onStop) {
    const button = Object.assign(document.createElement("button"), { textContent: "Stop", className: "primary", onclick: onStop });
    this.#bar.append(this.#clock, button);
    document.querySelector("#panels").before(this.#bar);
    document.addEventListener("keydown", ({ key }) => key === "Escape" && !this.#bar.hidden && onStop());
  }

  // Shows the bar after a second, and calls onSecond with the count of them until end is called.
  begin(onSecond) {
    let seconds = 0;
    this.#timer = setInterval(() => {
      this.#bar.hidden = false;
      this.#clock.textContent = `Searching for ${++seconds} s`;
      onSecond(seconds);
    }, 1000);
  }

  end() {
    clearInterval(this.#timer);
    this.#bar.hidden = true;
  }
}
