// Keeps the page's regions current over a socket. The server speaks every second, so silence means trouble.
// While the socket is silent, plain requests fetch the regions instead.
import { morph } from "./morph.js";

const QUIET_MS = 1800;
const SILENCE_MS = 2300;
const FIRST_PATIENCE_MS = 1000;
const MOST_PATIENCE_MS = 30000;
// At most five polls are out at once, which leaves one of a browser's six connections for a command.
const POLL_EVERY_MS = 600;
const POLL_MS = 3000;
const GONE = 4403;
const page = document.body.dataset;
const trouble = document.querySelector(".link-lost .trouble");
let socket = null;
let patience = FIRST_PATIENCE_MS;
let overtaken = false;
let heardAt = Date.now();
let socketHeardAt = heardAt;
let openedAt = 0;
let ackedAt = 0;
let polledAt = 0;
let polls = 0;
let newestPoll = 0;

// Only this clock runs while a phone sleeps, and it can be set back.
const since = (time) => Math.abs(Date.now() - time);
const socketIsSilent = () => since(socketHeardAt) > SILENCE_MS;

function connect() {
  if (socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
  }
  [openedAt, overtaken] = [Date.now(), false];
  socket = new WebSocket(new URL(`live?${page.version}`, location.href).href.replace(/^http/, "ws"));
  socket.onmessage = ({ data }) => hear(JSON.parse(data));
  socket.onclose = ({ code }) => {
    if (code === GONE) page.link = "gone";
    else if (!socketIsSilent()) heardAt = 0;
    [socket, socketHeardAt] = [null, 0];
    check();
  };
}

function hear(message) {
  [socketHeardAt, patience, newestPoll] = [Date.now(), 0, polls];
  // The socket sends only what differs from its own last message, which a poll has since replaced.
  if (overtaken) {
    overtaken = false;
    socket.send("everything");
    return;
  }
  if (since(ackedAt) > 2500) {
    ackedAt = Date.now();
    socket.send("here");
  }
  show(message);
}

function show({ version, regions }) {
  heardAt = Date.now();
  if (page.link !== "live") page.link = "live";
  if (page.version !== version) page.version = version;
  const names = Object.keys(regions);
  if (names.length) document.dispatchEvent(new CustomEvent("pushing"));
  for (const name of names) {
    const target = document.getElementById(name);
    if (target) morph(target, regions[name]);
  }
  if (names.length) document.dispatchEvent(new CustomEvent("pushed", { detail: { names } }));
}

async function fetchRegions() {
  const options = { cache: "no-store", headers: { Accept: "application/json" }, signal: AbortSignal.timeout(POLL_MS) };
  const response = await fetch(`regions?version=${page.version}`, options);
  const json = response.headers.get("Content-Type") === "application/json";
  return { status: response.status, message: json ? await response.json() : null };
}

// Browsers open one socket at a time, and wait longer after each that fails. So none is tried until a poll works.
async function poll() {
  const [started, number] = [(polledAt = Date.now()), ++polls];
  const { status, message } = await fetchRegions().catch(() => ({}));
  if (!status || number <= newestPoll || page.link === "gone") return;
  newestPoll = number;
  trouble.textContent = message?.refusal ?? "";
  if (status === 403 || status === 404) page.link = "gone";
  if (status !== 200) return;
  if (message) {
    overtaken ||= message.version !== page.version;
    show(message);
  }
  // Each socket that fails to open buys the next more time, and so does a slow network.
  if (!socketIsSilent() || since(openedAt) < patience + (socket ? 3 * since(started) : 0)) return;
  patience = Math.min(2 * patience || FIRST_PATIENCE_MS, MOST_PATIENCE_MS);
  connect();
}

function check() {
  if (page.link === "gone" || since(socketHeardAt) < QUIET_MS) return;
  if (since(heardAt) > SILENCE_MS) page.link = "lost";
  if (since(polledAt) > POLL_EVERY_MS) poll();
}

setInterval(check, 100);
document.addEventListener("visibilitychange", check);
connect();
