// Goes in front of each script that runs in a window.

const DEADLINE = 15_000;

const done = [...arguments].at(-1);
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
const press = (key) => dispatchEvent(new KeyboardEvent("keydown", { key, ctrlKey: true }));

async function until(isSo) {
  const deadline = performance.now() + DEADLINE;
  for (await painted(); !isSo(); await painted()) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting for ${isSo}`);
  }
}

async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function closePanel() {
  press("j");
  await until(() => !one("[role=tablist]"));
}
