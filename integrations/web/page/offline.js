// The service worker, which keeps the page's own files so that it opens and bakes with no network.
// vite.config.ts puts FILES before this. They are asked for afresh first, so a new build shows at once.
const CACHE = `marrow ${registration.scope}`;

async function keepFiles() {
    const cache = await caches.open(CACHE);
    await cache.addAll(FILES);
    const wanted = FILES.map((path) => new URL(path, location.href).href);
    for (const request of await cache.keys())
        if (!wanted.includes(request.url)) await cache.delete(request);
    await skipWaiting();
}

async function fetchOrRecall(request) {
    try {
        return await fetch(request);
    } catch {
        const options = { cacheName: CACHE, ignoreSearch: true, ignoreVary: true };
        return (await caches.match(request, options)) ?? Response.error();
    }
}

addEventListener("install", (event) => event.waitUntil(keepFiles()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => event.respondWith(fetchOrRecall(event.request)));
