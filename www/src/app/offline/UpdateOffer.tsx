import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { isSingleFile } from "../../state/singleFile";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/Notice";

/** Copying the site waits this long, so that it does not slow the first experiment's own downloads. */
const INSTALL_DELAY_MS = 1500;

const newVersion = signal<ServiceWorker>();

async function keepOffline(): Promise<void> {
  const registration = await navigator.serviceWorker.register("service-worker.js");
  const look = () => {
    if (registration.waiting && registration.active) newVersion.value = registration.waiting;
    registration.installing?.addEventListener("statechange", look);
  };
  look();
  registration.addEventListener("updatefound", look);
  // With no network there is simply no update to find.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}

function switchTo(version: ServiceWorker): void {
  // Another tab may have switched already.
  if (version.state !== "installed") location.reload();
  version.addEventListener("statechange", () => version.state === "activated" && location.reload());
  version.postMessage("take over");
}

/** Makes the hosted site work offline, and offers a new version. Nothing is reloaded until the user says so. */
export function UpdateOffer() {
  useEffect(() => {
    if (isSingleFile || !import.meta.env.PROD) return;
    // Plain http and some private windows have no service workers; the site then works online only.
    const timer = setTimeout(() => keepOffline().catch(() => {}), INSTALL_DELAY_MS);
    return () => clearTimeout(timer);
  }, []);
  const version = newVersion.value;
  const dismiss = () => {
    newVersion.value = undefined;
  };
  return (
    <div aria-live="polite" style={{ display: "contents" }}>
      {version && (
        <Notice>
          <div class="row">
            A new version is ready. Updating reloads the page and runs this link again.
            <Button kind="primary" onClick={() => switchTo(version)}>
              Update
            </Button>
            <Button kind="quiet" onClick={dismiss}>
              Later
            </Button>
          </div>
        </Notice>
      )}
    </div>
  );
}
