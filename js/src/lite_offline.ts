// Goes at the top of JupyterLite's service worker, since a folder can have only one. When the server can't be reached,
// it answers for the first page from the copies that lite.ts has kept. The server comes first, so nothing is stale.
type FetchEvent = Event & { request: Request; respondWith(response: Promise<Response>): void };

{
  const site = new URL(".", location.href).href;

  const answer = async (request: Request, address: string): Promise<Response> => {
    const fresh = await fetch(request).catch(() => Response.error());
    return fresh.type === "error" || fresh.status >= 500 ? ((await caches.match(address)) ?? fresh) : fresh;
  };

  addEventListener("fetch", (event) => {
    const { request } = event as FetchEvent;
    const address = `${request.url.split(/[?#]/)[0]}`.replace(/index\.html$/, "");
    if (request.method !== "GET" || !(address === site || address.startsWith(`${site}static/`))) return;
    event.stopImmediatePropagation();
    (event as FetchEvent).respondWith(answer(request, address));
  });
}
