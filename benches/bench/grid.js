// Runs in the chat window. Each time ends once every row on the screen is a painted song.

const SCREENFULS = 15;

async function measure(songs) {
  function isFilled() {
    const rows = all(`[aria-label=Songs] > [aria-setsize="${songs}"]`);
    if (!rows.length || !rows.every((row) => row.querySelector("[data-item]"))) return false;
    const { top, bottom } = one(".grid").getBoundingClientRect();
    // Less the list's own padding.
    return rows[0].getBoundingClientRect().top <= top + 20 && rows.at(-1).getBoundingClientRect().bottom >= bottom - 20;
  }

  function scrollTo(top) {
    one(".grid").scrollTop = top;
    return until(isFilled);
  }

  // Around the middle, where paging by offset would be slow.
  async function timeScrolling() {
    const { scrollHeight, clientHeight } = one(".grid");
    const start = (scrollHeight - (SCREENFULS + 1) * clientHeight) / 2;
    await scrollTo(start);
    return timed(async () => {
      for (let screenful = 1; screenful <= SCREENFULS; screenful++) await scrollTo(start + screenful * clientHeight);
    });
  }

  async function reopen() {
    await closePanel();
    press("6");
    await until(isFilled);
  }

  const opening = await timed(async () => {
    press("6");
    await until(() => one("#section-songs"));
    one("#section-songs").click();
    await until(isFilled);
  });
  const scrolling = await timeScrolling();
  await reopen();
  const jumping = await timed(() => scrollTo(one(".grid").scrollHeight));

  await reopen();
  const firstSong = () => one("[aria-label=Songs] [data-item]")?.textContent;
  const usualFirst = firstSong();
  one("button[aria-label=Sort]").click();
  await until(() => one("[role=menuitemradio]"));
  all("[role=menuitemradio]")
    .find((item) => item.textContent.trim() === "Title")
    .click();
  await until(() => firstSong() !== usualFirst && isFilled());
  const scrollingByTitle = await timeScrolling();
  await closePanel();
  return [opening, scrolling, jumping, scrollingByTitle];
}
