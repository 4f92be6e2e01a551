// The rescue page. It opens the console as soon as the station has started again, whoever asked for that.

const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

const leaving = document.querySelector("[data-run]").dataset.run; // that station may still answer
const run = () =>
  fetch("/healthz").then(
    ({ headers }) => headers.get("Station-Run"),
    () => null,
  );

// The page is never left while the station may be down, or the browser's error page would take its place.
let answer;
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.matches("[data-restarts]")) return;
  event.preventDefault();
  answer ??= send(form).finally(() => (answer = null));
});

async function send(form) {
  const show = (waiting) => {
    document.getElementById("restarting").hidden = !waiting;
    document.getElementById("screen").hidden = waiting;
  };
  show(true);
  try {
    const response = await fetch(form.action, { method: "POST", body: new FormData(form) });
    if (response.ok) return;
    document.body = new DOMParser().parseFromString(await response.text(), "text/html").body;
  } catch {
    while (!(await run())) await pause(500);
    show(false); // if it is still the same station, the request was lost
  }
}

while (((await run()) ?? leaving) === leaving) await pause(500);
await answer;
// A failure's message stays until it has been read.
if (document.getElementById("restarting")) location.replace(`/gm?lang=${document.documentElement.lang}`);
