// Phones for returning.py. Each runs the pages' own socket.js, on connections of its own.
// Reads {address, keys, polling} from its input, and prints a line for each view and each loss.

import { readFileSync } from "node:fs";
import http from "node:http";
import tls from "node:tls";

tls.DEFAULT_ECDH_CURVE = "X25519:P-256"; // as browsers offer; a system may prefer a far slower one

const { address, keys, polling } = JSON.parse(readFileSync(0, "utf8"));
const station = new URL(address);
const isSecure = station.protocol === "https:";
const where = { host: station.hostname, port: Number(station.port), rejectUnauthorized: false };
const script = readFileSync(new URL("../web/static/socket.js", import.meta.url), "utf8").replace("export ", "");
const load = new Function("location", "WebSocket", "fetch", "addEventListener", "removeEventListener", `${script}; return listen`);

/** Chromium breaks off each first handshake with a certificate that nobody vouches for, and connects again. */
const wasteHandshake = (signal) =>
  new Promise((done) => {
    if (!isSecure) return done();
    const wire = tls.connect(where, () => wire.destroy());
    wire.on("error", () => {}).on("close", done);
    signal.addEventListener("abort", () => wire.destroy());
  });

/** With `polling` it is refused after the handshake, as Safari's is. */
class Socket {
  #stop = new AbortController();
  #real;

  constructor(url) {
    wasteHandshake(this.#stop.signal).then(() => {
      if (polling || this.#stop.signal.aborted) return this.onclose();
      this.#real = Object.assign(new WebSocket(url), { onmessage: this.onmessage, onclose: this.onclose, onerror: this.onclose });
    });
  }

  send = (text) => this.#real.send(text);

  close() {
    this.#stop.abort();
    this.#real?.close();
  }
}

function fetcher() {
  const agent = new http.Agent({ keepAlive: true });
  if (isSecure)
    agent.createConnection = ({ stop }, connected) => {
      wasteHandshake(stop).then(() => (stop.aborted ? connected(stop.reason) : connected(null, tls.connect(where))));
    };
  return (url, { method, body, signal }) =>
    new Promise((answered, failed) => {
      const options = { ...where, path: url.pathname + url.search, method, agent, signal, stop: signal };
      const request = http.request(options, (answer) => {
        const pieces = [];
        answer.on("data", (piece) => pieces.push(piece)).on("error", failed);
        answer.on("end", () => answered({ ok: answer.statusCode === 200, text: () => String(Buffer.concat(pieces)) }));
      });
      request.on("error", failed).end(body);
    });
}

for (const [number, key] of keys.entries()) {
  const nothing = () => {};
  const listen = load(station, Socket, fetcher(), nothing, nothing);
  listen("/me", {}, { view: () => console.log("in", number), lost: () => console.log("lost", number) }, { key });
}
