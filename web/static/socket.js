// A Socket.IO client that only listens. Commands go by HTTP.
// It tries a WebSocket first, and HTTP polling if that brings nothing, as Safari's sometimes does.

const RETRY = 1000;
const GRACE = 2500; // for a first answer, and past the time when a ping was due

/**
 * Connects with `auth`, if any, and reconnects until `on.stopped()` is true.
 * `on` has a function for each event, and for "lost" and "refused".
 */
export function listen(namespace, query, on, auth, transport = websocket) {
  const prefix = namespace === "/" ? "" : `${namespace},`;
  const address = new URL("/socket.io/", location.href);
  address.search = new URLSearchParams({ EIO: 4, ...query }).toString();
  let patience = transport === websocket ? GRACE : 2 * GRACE;
  let silence = setTimeout(end, patience);
  let [worked, ended] = [false, false];
  const line = transport(address, hear, end);

  function end() {
    if (ended) return;
    ended = true;
    clearTimeout(silence);
    line.close();
    if (on.stopped?.()) return;
    if (!worked && transport === websocket) return listen(namespace, query, on, auth, polling);
    on.lost?.();
    setTimeout(listen, RETRY, namespace, query, on, auth);
  }

  function hear(packet) {
    if (ended) return;
    if (packet[0] === "0") {
      patience = JSON.parse(packet.slice(1)).pingInterval + GRACE;
      line.send(`40${prefix}${auth ? JSON.stringify(auth) : ""}`);
    }
    clearTimeout(silence);
    silence = setTimeout(end, patience);
    worked ||= packet[0] === "4";
    if (packet === "2") line.send("3");
    else if (packet.startsWith("42")) {
      const [event, payload] = JSON.parse(packet.slice(2 + prefix.length));
      on[event]?.(payload);
    } else if (/^(1|41|44)/.test(packet)) {
      if (packet.startsWith("44")) on.refused?.(JSON.parse(packet.slice(2 + prefix.length)).message);
      end();
    }
  }
}

function websocket(address, hear, end) {
  try {
    const socket = new WebSocket(`${address.href.replace(/^http/, "ws")}&transport=websocket`);
    socket.onmessage = ({ data }) => hear(data);
    socket.onclose = end;
    return socket;
  } catch {
    setTimeout(end);
    return { send() {}, close() {} };
  }
}

function polling(address, hear, end) {
  const stop = new AbortController();
  address.searchParams.set("transport", "polling");

  async function exchange(options) {
    const answer = await fetch(address, { ...options, cache: "no-store", signal: stop.signal });
    if (!answer.ok) throw new Error(answer.statusText);
    return answer.text();
  }

  async function poll() {
    for (;;) {
      for (const packet of (await exchange()).split("\x1e")) {
        if (packet[0] === "0") address.searchParams.set("sid", JSON.parse(packet.slice(1)).sid);
        hear(packet);
      }
    }
  }

  poll().catch(end);
  return { send: (body) => exchange({ method: "POST", body }).catch(end), close: () => stop.abort() };
}
