// Runs the library. The first message is the compiled module, and each later one is a request.
importScripts("wasm_exec.js");

let started;

onmessage = async ({ data }) => {
  if (!started) {
    const go = new Go();
    started = WebAssembly.instantiate(data, go.importObject).then((instance) => void go.run(instance));
    return;
  }
  try {
    await started;
    const buffers = [];
    postMessage(JSON.parse(astar(JSON.stringify(data)), (_, value) => revive(value, buffers)), buffers);
  } catch (error) {
    postMessage({ error: `the library stopped (${error.message})`, stopped: true });
  }
};

// Turns a views.Array into a typed array, whose buffer can be handed over without a copy.
function revive(value, buffers) {
  const encoded = value?.int32 ?? value?.float64;
  if (encoded === undefined) return value;
  const text = atob(encoded);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  buffers.push(bytes.buffer);
  return "int32" in value ? new Int32Array(bytes.buffer) : new Float64Array(bytes.buffer);
}
