// A site's first page: the board, with Python in a worker and its files in the browser's storage.
import { type Delivery, StandIn } from "./stand_in";
import type { Verdict } from "./types";

export type Files = Record<string, string | null>;
export type Settings = {
  language: string | null;
  wheels: string[];
  notebooks: Record<string, Record<string, string>>;
  notices: Record<string, Record<string, string>>;
  /** Every file of the first page, and how many bytes of them the worker fetches. */
  files: string[];
  bytes: number;
  /** A hash of those files. */
  build: string;
};

// Links to notebooks have always led here.
if (new URLSearchParams(location.search).has("path")) location.replace(`lab/index.html${location.search}`);

const settings: Settings = JSON.parse(`${document.getElementById("settings")?.textContent}`);
const notice = document.getElementById("notice") as HTMLElement;
const splash = document.getElementById("splash") as HTMLElement;
const prefix = `vollschaf ${new URL(".", location.href).pathname} `;
const cacheName = prefix + settings.build;
const tags = [settings.language ?? "", ...navigator.languages].map((tag) => tag.slice(0, 2));
const notices = settings.notices[tags.find((code) => code in settings.notices) ?? "en"] ?? {};
const worker = new Worker(new URL("lite_worker.js", import.meta.url), { type: "module" });
const model = new StandIn(document.getElementById("board") as HTMLElement, (message) =>
  worker.postMessage({ message }),
);
let isKept = true;

// A browser may clear the storage of a site that it hasn't been asked to keep. Firefox asks the person, so wait for a tap.
addEventListener("click", () => navigator.storage?.persist?.(), { once: true });

function say(key: string | null): void {
  notice.hidden = !key;
  notice.textContent = notices[key ?? ""] ?? "";
}

function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    isKept = false;
  }
}

/** Completes the copies for lite_offline.ts. An older build's are found first, and stay until these are whole. */
async function keepForOffline(): Promise<void> {
  const cache = await caches.open(cacheName);
  for (const file of settings.files)
    if (!(await cache.match(file))) await cache.add(new Request(file, { cache: "no-cache" }));
  for (const name of await caches.keys()) if (name.startsWith(prefix) && name !== cacheName) await caches.delete(name);
  // JupyterLite registers the worker under this address too.
  await navigator.serviceWorker.register("service-worker.js?enableCache=false");
}

/** Once Python has a link's data, a reload must not put the game on the table a second time. Until then, it must. */
function forgetFragment(): void {
  history.replaceState(history.state, "", location.pathname + location.search);
}

function fail(): void {
  splash.remove();
  say("failed");
}

worker.onerror = fail;
worker.onmessage = ({ data }: MessageEvent<string | number | null>) => {
  if (data === null) return fail();
  if (typeof data === "number") return splash.querySelector("progress")?.setAttribute("value", `${data}`);
  if (splash.isConnected) {
    splash.remove();
    forgetFragment();
    keepForOffline().catch(() => {}); // It fails offline, and on a page that is not secure. The game works all the same.
  }
  const delivery: Delivery & { files: Files } = JSON.parse(data);
  for (const [name, text] of Object.entries(delivery.files)) {
    withStorage((storage) =>
      text === null ? storage.removeItem(prefix + name) : storage.setItem(prefix + name, text),
    );
  }
  model.deliver(delivery);
  for (const { verdict } of delivery.messages as { verdict?: Verdict }[]) {
    if (verdict?.goto) location.assign(verdict.goto);
  }
  say(isKept ? null : "notKept");
};
// What another tab saves is seen here as a file that something else has written.
addEventListener("storage", ({ key, newValue }) => {
  if (key?.startsWith(prefix)) worker.postMessage({ files: { [key.slice(prefix.length)]: newValue } });
});
addEventListener("hashchange", () => {
  worker.postMessage({ fragment: location.hash.slice(1) });
  if (!splash.isConnected) forgetFragment();
});

const files: Files = {};
withStorage((storage) => {
  for (const key of Object.keys(storage)) {
    if (key.startsWith(prefix)) files[key.slice(prefix.length)] = storage.getItem(key);
  }
});
(splash.querySelector("span") as HTMLElement).textContent = `${notices.loading}`;
worker.postMessage({
  settings,
  cacheName,
  languages: [...navigator.languages],
  files,
  fragment: location.hash.slice(1),
});
