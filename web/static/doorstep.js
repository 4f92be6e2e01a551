// Sends the browser on to the same address under https://, with the key that follows its #.
// This page is always replaced, so that Back does not find the key in it.

import { VEIL } from "./common/veil.js";

const SHOWN_AFTER = 1500; // a slow station may take longer to answer, and the steps do no harm

function goOn() {
  const secure = new URL(location.href);
  secure.protocol = "https:";
  secure.port = location.port || "80";
  location.replace(secure);
}

function showSteps() {
  document.getElementById("knocking").hidden = true;
  document.getElementById("steps").hidden = false;
}

if (location.pathname === "/me" && /^#[^=]+$/.test(location.hash))
  history.replaceState(null, "", `#${VEIL}=${location.hash.slice(1)}`);

document.getElementById("go").onclick = goOn;
document.getElementById("language").onclick = ({ target }) => {
  const other = new URL(location.href);
  other.searchParams.set("lang", /** @type {HTMLButtonElement} */ (target).value);
  location.replace(other);
};

document.getElementById("knocking").hidden = false;
setTimeout(showSteps, SHOWN_AFTER);
// This succeeds only in a browser that has accepted the certificate.
const knock = `https://${location.hostname}:${location.port || 80}/static/icon.svg`;
fetch(knock, { mode: "no-cors", cache: "no-store" }).then(goOn, showSteps);
