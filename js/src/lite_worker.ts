// Runs _practice/lite_page.py in Pyodide, so that a thinking bot never holds up the page.
import type { Files, Settings } from "./lite";

type Letter = {
  settings?: Settings;
  cacheName?: string;
  languages?: string[];
  files?: Files;
  fragment?: string;
  message?: object;
};
interface LitePage {
  receive(message: string): void;
  follow_link(fragment: string): void;
  take_file(name: string, text: string): void;
}
interface Pyodide {
  FS: { mkdir(path: string): void; writeFile(path: string, text: string): void };
  unpackArchive(content: ArrayBuffer, format: string, options: { extractDir: string }): void;
  runPython(code: string): void;
  pyimport(name: string): { LitePage(post: (text: string) => void, ...options: unknown[]): LitePage };
}

const FOLDER = "/saved";
const PACKAGES = "/packages";
const home = new URL("pyodide/", import.meta.url).href;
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

async function start({ cacheName, languages, files = {}, fragment }: Letter, settings: Settings): Promise<void> {
  watchDownloads(settings.bytes, await self.caches?.open(`${cacheName}`).catch(() => undefined));
  const wheels = Promise.all(settings.wheels.map((wheel) => download(home + wheel)));
  const env = { VOLLSCHAF_SITE: new URL("..", import.meta.url).href };
  const pyodide: Pyodide = await (await import(`${home}pyodide.mjs`)).loadPyodide({ indexURL: home, env });
  const contents = await wheels;
  postMessage(STARTED);
  for (const wheel of contents) pyodide.unpackArchive(wheel, "zip", { extractDir: PACKAGES });
  pyodide.runPython(`import sys; sys.path.append("${PACKAGES}")`);
  postMessage(UNPACKED);
  pyodide.FS.mkdir(FOLDER);
  for (const [name, text] of Object.entries(files)) pyodide.FS.writeFile(`${FOLDER}/${name}`, text ?? "");
  const options = JSON.stringify({ ...settings, languages, fragment });
  litePage = pyodide.pyimport("vollschaf._practice.lite_page").LitePage((text) => postMessage(text), FOLDER, options);
}

async function take(letter: Letter): Promise<void> {
  const { settings, files = {}, fragment, message } = letter;
  if (settings) return start(letter, settings);
  for (const [name, text] of Object.entries(files)) litePage.take_file(name, text ?? "");
  if (fragment) litePage.follow_link(fragment);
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
