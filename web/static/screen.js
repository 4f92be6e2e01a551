// A station's own screen.

import { watch } from "./display.js";
import { embedded } from "./dom.js";

// Browsers allow this only over HTTPS or on the station itself.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
watch(undefined, { language: (spoken) => spoken === embedded("spoken") || location.reload() });
