// A Socket.IO client that only listens. Commands go by HTTP.

const RETRY = 1000;
const GRACE = 2500; // past the time when a ping was due

/** `on` has a function for each event, and for "lost" and "refused". */
export function listen(namespace, query, on) {
  const address = new URL("/socket.io/", location.href.replace(/^http/, "ws"));
  address.search = new URLSearchParams({ EIO: 4, transport: "websocket", ...query });
  const prefix = namespace === "/" ? "" : `${namespace},`;
  const socket = new WebSocket(address);
  let patience = 2 * GRACE;
  let silence = setTimeout(lost, patience);

  function lost() {
    clearTimeout(silence);
    socket.onmessage = socket.onclose = null;
    socket.close();
    on.lost?.();
    setTimeout(listen, RETRY, namespace, query, on);
  }

  socket.onclose = lost;
  socket.onmessage = ({ data }) => {
    if (data[0] === "0") {
      patience = JSON.parse(data.slice(1)).pingInterval + GRACE;
      socket.send(`40${prefix}`);
    }
    clearTimeout(silence);
    silence = setTimeout(lost, patience);
    if (data === "2") socket.send("3");
    else if (data.startsWith("42")) {
      const [event, payload] = JSON.parse(data.slice(2 + prefix.length));
      on[event]?.(payload);
    } else if (/^(1|41|44)/.test(data)) {
      if (data.startsWith("44")) on.refused?.();
      lost();
    }
  };
}
