// Opens the console as soon as the station is back.

const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

const leaving = document.querySelector("[data-run]").dataset.run; // that station may still answer
const run = () =>
  fetch("/healthz").then(
    ({ headers }) => headers.get("Station-Run"),
    () => null,
  );
while (((await run()) ?? leaving) === leaving) await pause(500);
location.replace(`/gm?lang=${document.documentElement.lang}`);
