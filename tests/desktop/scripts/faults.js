// The body of an async function. It returns a line for each fault of the page as it stands.
const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
const serious = violations
  .filter(({ impact }) => impact === "serious" || impact === "critical")
  .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 160)} ${node.failureSummary}`));

// axe-core cannot see a click handler, but the cursor gives one away.
const KEYBOARD_REACHES = "button, input, select, summary, label, a[href], [tabindex], [role=option]";
const pointerOnly = [...document.body.querySelectorAll("*")]
  .filter((element) => getComputedStyle(element).cursor === "pointer" && !element.closest(KEYBOARD_REACHES))
  .filter((element) => !element.closest("[data-pointing] [data-item]"))
  .map((element) => `pointer-only: ${element.outerHTML.slice(0, 160)}`);

return [...serious, ...pointerOnly].map((fault) => fault.replace(/\s+/g, " "));
