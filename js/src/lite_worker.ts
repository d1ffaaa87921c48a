// Runs _viewer/lite_page.py in Pyodide, so that a thinking bot never holds up the page.
import type { Files, Settings } from "./lite";

type Letter = { settings?: Settings; languages?: string; files?: Files; message?: object };
type LitePage = { receive(message: string): void };
interface Pyodide {
  FS: { mkdir(path: string): void; writeFile(path: string, text: string): void };
  loadPackage(addresses: string[]): Promise<unknown>;
  pyimport(name: string): { LitePage(post: (text: string) => void, ...options: unknown[]): LitePage };
}

const FOLDER = "/saved";
const home = new URL("pyodide/", import.meta.url).href;
let pyodide: Pyodide;
let litePage: LitePage;
let queue = Promise.resolve();

async function take({ settings, languages, files, message }: Letter): Promise<void> {
  if (settings) {
    pyodide = await (await import(`${home}pyodide.mjs`)).loadPyodide({ indexURL: home });
    await pyodide.loadPackage(settings.wheels.map((wheel) => home + wheel));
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
