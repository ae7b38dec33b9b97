// Says what went wrong. It may quote a file or a link, so it is only ever set as text.

const box = document.querySelector("#message");

box.querySelector("button").onclick = () => { box.hidden = true; };

export function say(text) {
  box.hidden = false;
  box.querySelector("p").textContent = text;
}

export function complain(what, error) {
  say(`${what}: ${error.message}.`);
}

export async function attempt(what, job) {
  box.hidden = true;
  try {
    await job();
  } catch (error) {
    complain(what, error);
  }
}
