// Has the site kept for use offline, and moves to a new build when there is one.

import { button, find, h } from "./dom.js";

// A page that came over plain HTTP has none, and works only online.
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
const script = new URL("offline.js", import.meta.url);

/** To be called once the engine has loaded, so that a first visit does not download it twice at once. */
export function keepOffline() {
  workers?.register(script).then(watch, () => {});
}

/** A new build that comes while the page is open waits to be asked for. */
function watch(/** @type {ServiceWorkerRegistration} */ registration) {
  const offer = () => {
    const build = registration.waiting;
    if (!build || !workers?.controller || find("#update")) return;
    const reload = button("Reload", () => registration.waiting?.postMessage("take over"));
    const later = button("Later", () => find("#update").remove());
    const text = h("span", {}, "A new version is ready.");
    find("#toasts").append(h("div", { class: "toast", id: "update", role: "status" }, text, reload, later));
  };
  registration.onupdatefound = () => registration.installing?.addEventListener("statechange", offer);
  registration.installing?.addEventListener("statechange", offer);
  offer();
}

if (workers) {
  // A page must not mix two builds' files. Its puzzle and progress survive the reload.
  let build = workers.controller;
  workers.oncontrollerchange = () => {
    if (build?.scriptURL === script.href) location.reload();
    build = workers.controller;
  };
  workers.getRegistration().then((registration) => {
    if (registration?.waiting?.scriptURL === script.href) registration.waiting.postMessage("take over");
  }, () => {});
}
