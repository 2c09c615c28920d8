// Runs in the chat or quick-ask window. Each measure gives its milliseconds, and text that shows it was done.

const ENDINGS = "[data-role=reply], [data-role=error], [data-role=question]";
const CHAT_ROWS = "nav[aria-label=Chats] .chat > button";

const everyday = (request) => window.__TAURI_INTERNALS__.invoke("everyday", { request });

function type(selector, text) {
  one(selector).value = text;
  one(selector).dispatchEvent(new Event("input"));
}

async function newChat() {
  if (one("[role=tablist]")) await closePanel();
  press("n");
  await until(() => !one("[data-message]"));
}

async function send(text) {
  const last = () => all(ENDINGS).at(-1)?.dataset.message;
  const before = last();
  type("textarea[aria-label=Message]", text);
  await painted();
  return timed(async () => {
    one("textarea[aria-label=Message]").dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    await until(() => last() !== before && one("button[aria-label=Send]"));
  });
}

async function lastAnswer() {
  const [{ id: chat }] = await everyday({ type: "chats", offset: 0, limit: 1 });
  const { messages } = await everyday({ type: "chat", chat, before: null, limit: 10 });
  return JSON.stringify(messages.slice(messages.findLastIndex(({ role }) => role === "user") + 1));
}

const ask = async (text) => [await send(text), await lastAnswer()];

// Gives the time of day at Enter, since the question is seen from outside the page.
async function propose(text) {
  await newChat();
  const millis = await send(text);
  return [Date.now() - millis, await lastAnswer()];
}

const askAnew = (text) => newChat().then(() => ask(text));

async function manyTurns(texts) {
  await newChat();
  for (const text of texts) await send(text);
  return all("[data-role=error], [data-role=question]").length;
}

async function findChats(text) {
  const millis = await timed(async () => {
    type("[aria-label='Search chats']", text);
    await until(() => one(`${CHAT_ROWS} mark`));
  });
  return [millis, one("nav[aria-label=Chats]").textContent];
}

async function endSearch() {
  type("[aria-label='Search chats']", "");
  await until(() => !one(`${CHAT_ROWS} mark`));
}

const searchChats = (text) => newChat().then(() => findChats(text).finally(endSearch));

async function openLongChat() {
  await newChat();
  await findChats("The long chat");
  const millis = await timed(async () => {
    one(CHAT_ROWS).click();
    await until(() => one("[data-role=reply]"));
  });
  await endSearch();
  return [millis, one("[role=log]").textContent];
}

async function openPanel(key, item, section) {
  await newChat();
  const millis = await timed(async () => {
    press(key);
    if (section) await until(() => one(section)).then(() => one(section).click());
    await until(() => one(item) && !one(`${item}[aria-busy=true]`));
  });
  return [millis, all(item).map((shown) => shown.textContent).join()];
}

async function searchSongs(text) {
  await openPanel("6", "[aria-label=Songs] [data-item]", "#section-songs");
  const total = () => one("[aria-label=Songs] > [aria-setsize]")?.getAttribute("aria-setsize");
  const before = total();
  const millis = await timed(async () => {
    type("[aria-label='Search songs']", text);
    await until(() => total() !== before);
  });
  return [millis, one("[aria-label=Songs]").textContent];
}
