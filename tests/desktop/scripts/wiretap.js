// Keeps in `window.heard` everything that reaches this page: replies to commands, channel
// messages, and whatever other pages of the same origin post or store.
window.heard = [];
const hear = (value) => window.heard.push(typeof value === "string" ? value : JSON.stringify(value));

// Tauri delivers every reply, channel message and event by calling one of these.
const { callbacks } = window.__TAURI_INTERNALS__;
const set = callbacks.set.bind(callbacks);
callbacks.set = (id, callback) =>
  set(id, (value) => {
    hear(value ?? null);
    return callback(value);
  });
for (const [id, callback] of [...callbacks]) callbacks.set(id, callback);

addEventListener("message", (event) => hear(event.data));
addEventListener("storage", (event) => hear(event.newValue));
if (window.BroadcastChannel) {
  window.radio = new BroadcastChannel("skerry");
  window.radio.onmessage = (event) => hear(event.data);
}
