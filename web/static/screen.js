// A station's own screen.

import { watch } from "./display.js";
import { embedded, reload } from "./dom.js";
import { sounds } from "./sound.js";

// Browsers allow this only over HTTPS or on the station itself.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
const onView =
  new URLSearchParams(location.search).get("sound") === "on" ? sounds(document.querySelector(".silent")) : undefined;
watch(onView, { language: (spoken) => spoken === embedded("spoken") || reload() });
