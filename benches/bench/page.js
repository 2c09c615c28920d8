// Goes in front of each script that runs in a window.

const done = [...arguments].at(-1);
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
const press = (key) => dispatchEvent(new KeyboardEvent("keydown", { key, ctrlKey: true }));

async function until(isSo) {
  do await painted();
  while (!isSo());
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
