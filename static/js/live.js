// Keeps the page's regions current over a socket. The server speaks every second, so silence means trouble.
{
  const SILENCE_MS = 2300;
  const CONNECT_MS = 1200;
  const RETRY_MS = 300;
  const GONE = 4403;
  const page = document.body.dataset;
  let current = null;
  let attempts = [];
  let heardAt = Date.now();
  let triedAt = 0;
  let ackedAt = 0;

  const drop = (socket) => {
    socket.onmessage = socket.onclose = null;
    socket.close();
  };

  // A slow attempt is left to finish beside the next one: on bad Wi-Fi it may still be the first to get through.
  function connect() {
    triedAt = Date.now();
    const address = new URL(`live?${page.version}`, location.href);
    const socket = new WebSocket(address.href.replace(/^http/, "ws"));
    const from = page.version;
    attempts.push(socket);
    if (attempts.length > 4) drop(attempts.shift());
    socket.onmessage = ({ data }) => {
      if (socket !== current) {
        // It would send only what changed since a version that the page has moved on from.
        if (from !== page.version) return drop(socket);
        for (const other of [current, ...attempts]) if (other && other !== socket) drop(other);
        [current, attempts] = [socket, []];
      }
      receive(JSON.parse(data));
    };
    socket.onclose = ({ code }) => {
      attempts = attempts.filter((other) => other !== socket);
      if (code === GONE) page.link = "gone";
      else if (socket === current) [current, heardAt, page.link] = [null, 0, "lost"];
    };
  }

  function receive({ version, regions }) {
    heardAt = Date.now();
    if (page.link !== "live") page.link = "live";
    if (heardAt - ackedAt > 2500) {
      ackedAt = heardAt;
      current.send("here");
    }
    if (page.version !== version) page.version = version;
    const names = Object.keys(regions);
    for (const name of names) {
      const target = document.getElementById(name);
      if (target) htmx.swap({ text: regions[name], target, sourceElement: target, swap: "innerMorph" });
    }
    if (names.length) document.dispatchEvent(new CustomEvent("pushed", { detail: { names } }));
  }

  function check() {
    if (page.link === "gone") return;
    const silent = Date.now() - heardAt > SILENCE_MS;
    if (silent) page.link = "lost";
    const waiting = attempts.some((socket) => socket.readyState <= WebSocket.OPEN);
    if ((silent || !current) && Date.now() - triedAt > (waiting ? CONNECT_MS : RETRY_MS)) connect();
  }

  setInterval(check, 100);
  addEventListener("online", check);
  document.addEventListener("visibilitychange", check);
  connect();
}
