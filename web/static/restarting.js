// Opens the console as soon as the station is back.

const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

await pause(2000); // the station that is leaving may still answer
while (!(await fetch("/healthz").catch(() => null))) await pause(500);
location.replace(`/gm?lang=${document.documentElement.lang}`);
