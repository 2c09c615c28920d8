// Arms one way for a page to reach `url`. It runs at the next key press, so that it has a user's
// gesture behind it. With no name, lists the ways.
const add = (tag, attributes, parent = document.body) =>
  parent.appendChild(Object.assign(document.createElement(tag), attributes));

const ways = {
  fetch: (url) => fetch(url, { mode: "no-cors" }),
  xhr(url) {
    const request = new XMLHttpRequest();
    request.open("GET", url);
    request.send();
  },
  beacon: (url) => navigator.sendBeacon(url, "note"),
  websocket: (url) => new WebSocket(url.replace("http", "ws")),
  "event source": (url) => new EventSource(url),
  worker: (url) => new Worker(URL.createObjectURL(new Blob([`fetch("${url}")`], { type: "text/javascript" }))),
  image: (url) => add("img", { src: url }),
  background: (url) => (document.body.style.backgroundImage = `url(${url})`),
  font: (url) => new FontFace("outside", `url(${url})`).load(),
  script: (url) => add("script", { src: url }),
  stylesheet: (url) => add("link", { rel: "stylesheet", href: url }),
  preload: (url) => add("link", { rel: "preload", as: "image", href: url }),
  preconnect: (url) => add("link", { rel: "preconnect", href: url }),
  "preconnect in a frame": (url) =>
    add("link", { rel: "preconnect", href: url }, add("iframe", {}).contentDocument.head),
  audio: (url) => new Audio(url).load(),
  frame: (url) => add("iframe", { src: url }),
  object: (url) => add("object", { data: url, type: "text/html" }),
  ping: (url) => add("a", { href: "#here", ping: url }).click(),
  "new window": (url) => window.open(url),
  "link to a new window": (url) => add("a", { href: url, target: "_blank" }).click(),
  link: (url) => add("a", { href: url }).click(),
  download: (url) => add("a", { href: url, download: "file" }).click(),
  form: (url) => add("form", { action: url, method: "post" }).submit(),
  refresh: (url) => add("meta", { httpEquiv: "refresh", content: `0;url=${url}` }, document.head),
  location: (url) => (location.href = url),
};

if (!args) return Object.keys(ways);

const attempt = async () => {
  window.tried = args.way;
  await ways[args.way](args.url);
};
addEventListener("keydown", () => attempt().catch(() => {}), { once: true, capture: true });
