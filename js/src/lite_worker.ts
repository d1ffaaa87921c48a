// Runs _viewer/lite_page.py in Pyodide, so that a thinking bot never holds up the page.
import type { Files, Settings } from "./lite";

type Letter = { settings?: Settings; cacheName?: string; languages?: string; files?: Files; message?: object };
type LitePage = { receive(message: string): void };
interface Pyodide {
  FS: { mkdir(path: string): void; writeFile(path: string, text: string): void };
  unpackArchive(content: ArrayBuffer, format: string, options: { extractDir: string }): void;
  runPython(code: string): void;
  pyimport(name: string): { LitePage(post: (text: string) => void, ...options: unknown[]): LitePage };
}

const FOLDER = "/saved";
const PACKAGES = "/packages";
const home = new URL("pyodide/", import.meta.url).href;
let pyodide: Pyodide;
let litePage: LitePage;
let queue = Promise.resolve();

// How far the progress bar has got once the files are fetched, once Python runs, and once it has the packages.
const [FETCHED, STARTED, UNPACKED] = [0.6, 0.7, 0.8];

/**
 * Makes Pyodide's downloads report their progress and stay in `cache` for the next visit, and takes its interpreter
 * from a file a third of the size.
 */
function watchDownloads(total: number, cache?: Cache): void {
  const plainFetch = fetch;
  let fetched = 0;
  self.fetch = async (wanted, options) => {
    const isPacked = `${wanted}`.endsWith(".wasm");
    const address = isPacked ? `${wanted}.deflate` : wanted;
    const kept = await cache?.match(address);
    const response = kept ?? (await plainFetch(address, { ...options, cache: "no-cache" }));
    if (response.ok && !kept) cache?.put(address, response.clone()).catch(() => {}); // The disk may be full.
    if (!response.ok || !response.body) return response;
    const body = response.body.pipeThrough(
      new TransformStream({
        transform(chunk, output) {
          fetched += chunk.length;
          postMessage(FETCHED * Math.min(fetched / total, 1));
          output.enqueue(chunk);
        },
      }),
    );
    if (!isPacked) return new Response(body, response);
    const headers = { "Content-Type": "application/wasm" };
    return new Response(body.pipeThrough(new DecompressionStream("deflate")), { headers });
  };
}

async function download(address: string): Promise<ArrayBuffer> {
  return (await fetch(address)).arrayBuffer();
}

async function take({ settings, cacheName, languages, files, message }: Letter): Promise<void> {
  if (settings) {
    watchDownloads(settings.bytes, await self.caches?.open(`${cacheName}`).catch(() => undefined));
    const wheels = Promise.all(settings.wheels.map((wheel) => download(home + wheel)));
    pyodide = await (await import(`${home}pyodide.mjs`)).loadPyodide({ indexURL: home });
    const contents = await wheels;
    postMessage(STARTED);
    for (const wheel of contents) pyodide.unpackArchive(wheel, "zip", { extractDir: PACKAGES });
    pyodide.runPython(`import sys; sys.path.append("${PACKAGES}")`);
    postMessage(UNPACKED);
    pyodide.FS.mkdir(FOLDER);
  }
  for (const [name, text] of Object.entries(files ?? {})) pyodide.FS.writeFile(`${FOLDER}/${name}`, text ?? "");
  if (settings) {
    const post = (text: string) => postMessage(text);
    litePage = pyodide
      .pyimport("vollschaf._viewer.lite_page")
      .LitePage(post, FOLDER, settings.language ?? "", languages);
  }
  if (message) litePage.receive(JSON.stringify(message));
}

self.onmessage = ({ data }: MessageEvent<Letter>) => {
  queue = queue
    .then(() => take(data))
    .catch((error) => {
      console.error(error);
      postMessage(null);
    });
};
