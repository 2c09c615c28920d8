// Runs in the chat window. Each time ends once every row on the screen is a painted song.

const [songs, done] = arguments;
const SCREENFULS = 15;

const one = (selector) => document.querySelector(selector);
const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
const press = (key) => dispatchEvent(new KeyboardEvent("keydown", { key, ctrlKey: true }));

async function until(isSo) {
  do await painted();
  while (!isSo());
}

function isFilled() {
  const rows = [...document.querySelectorAll(`[aria-label=Songs] > [aria-setsize="${songs}"]`)];
  if (!rows.length || !rows.every((row) => row.querySelector("[data-item]"))) return false;
  const { top, bottom } = one(".grid").getBoundingClientRect();
  // Less the list's own padding.
  return rows[0].getBoundingClientRect().top <= top + 20 && rows.at(-1).getBoundingClientRect().bottom >= bottom - 20;
}

function scrollTo(top) {
  one(".grid").scrollTop = top;
  return until(isFilled);
}

async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function measure() {
  const opening = await timed(async () => {
    press("6");
    await until(() => one("#section-songs"));
    one("#section-songs").click();
    await until(isFilled);
  });
  const { scrollHeight, clientHeight } = one(".grid");
  // Around the middle, where paging by offset would be slow.
  const start = (scrollHeight - (SCREENFULS + 1) * clientHeight) / 2;
  await scrollTo(start);
  const scrolling = await timed(async () => {
    for (let screenful = 1; screenful <= SCREENFULS; screenful++) await scrollTo(start + screenful * clientHeight);
  });
  press("j");
  await until(() => !one(".grid"));
  press("6");
  await until(isFilled);
  const jumping = await timed(() => scrollTo(scrollHeight));
  press("j");
  await until(() => !one(".grid"));
  return [opening, scrolling, jumping];
}

measure().then(done, (error) => done(String(error)));
