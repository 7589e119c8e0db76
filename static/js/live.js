// Keeps the page's regions current over a socket. The server speaks every second, so silence means trouble.
const SILENCE_MS = 2300;
const CONNECT_MS = 1000;
// At most five probes are out at once, which leaves one of a browser's six connections for a command.
const PROBE_EVERY_MS = 600;
const PROBE_MS = 3000;
const GONE = 4403;
const page = document.body.dataset;
let socket = null;
let heardAt = Date.now();
let openedAt = 0;
let probedAt = 0;
let ackedAt = 0;

const silent = () => page.link !== "gone" && Date.now() - heardAt > SILENCE_MS;

function connect() {
  if (socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
  }
  openedAt = Date.now();
  socket = new WebSocket(new URL(`live?${page.version}`, location.href).href.replace(/^http/, "ws"));
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = ({ code }) => {
    [socket, heardAt, page.link] = [null, 0, code === GONE ? "gone" : "lost"];
  };
}

function receive({ version, regions }) {
  heardAt = Date.now();
  if (page.link !== "live") page.link = "live";
  if (heardAt - ackedAt > 2500) {
    ackedAt = heardAt;
    socket.send("here");
  }
  if (page.version !== version) page.version = version;
  const names = Object.keys(regions);
  if (names.length) document.dispatchEvent(new CustomEvent("pushing"));
  for (const name of names) {
    const target = document.getElementById(name);
    if (target) window.htmx.swap({ text: regions[name], target, sourceElement: target, swap: "innerMorph" });
  }
  if (names.length) document.dispatchEvent(new CustomEvent("pushed", { detail: { names } }));
}

// Browsers open one socket at a time, and wait longer after each that fails. Plain requests carry no such
// penalty, so they find out when the network is back.
async function probe() {
  const started = (probedAt = Date.now());
  const stop = new AbortController();
  setTimeout(() => stop.abort(), PROBE_MS);
  const response = await fetch("/health", { cache: "no-store", signal: stop.signal }).catch(() => null);
  // On a slow network, a socket that is still opening gets longer.
  const patience = socket ? CONNECT_MS + 3 * (Date.now() - started) : 0;
  if (response?.ok && silent() && Date.now() - openedAt >= patience) connect();
}

function check() {
  if (!silent()) return;
  page.link = "lost";
  if (Date.now() - probedAt > PROBE_EVERY_MS) probe();
}

setInterval(check, 100);
document.addEventListener("visibilitychange", check);
connect();
