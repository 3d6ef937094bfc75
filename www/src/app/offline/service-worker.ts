// Keeps one version of the site on the device. A newer one installs beside it, and waits until it is asked for.

/** The build fills this in. */
declare const SITE: { version: string; files: string[] };

/** The little that is used of a service worker's scope, whose full types clash with those of a page. */
interface Scope {
  registration: { scope: string };
  clients: { claim(): Promise<void>; matchAll(): Promise<unknown[]> };
  skipWaiting(): void;
  addEventListener(type: string, listener: (event: ScopeEvent) => void): void;
}
interface ScopeEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const worker = self as unknown as Scope;
const site = SITE;
const home = worker.registration.scope;
/** Several copies of the site can share an origin, and with it the list of caches. */
const prefix = `psr-playground ${home} `;
const cacheName = prefix + site.version;

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  // Every other file has its content's hash in its name, so the browser's own cache can serve it.
  await cache.addAll([new Request(home, { cache: "reload" }), ...site.files]);
}

async function activate(): Promise<void> {
  await worker.clients.claim();
  // Another tab may be running an older version, and may yet need one of its files.
  if ((await worker.clients.matchAll()).length > 1) return;
  const outdated = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(outdated.map((name) => caches.delete(name)));
}

async function answer(request: Request): Promise<Response> {
  const isPage = [home, `${home}index.html`].includes(request.url.replace(/[?#].*/, ""));
  const kept = isPage
    ? caches.match(home, { cacheName, ignoreVary: true })
    : caches.match(request, { ignoreVary: true });
  return (await kept) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
worker.addEventListener("message", () => worker.skipWaiting());
