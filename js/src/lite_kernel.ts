// Starts Pyodide for a site's notebooks. On a plain http address JupyterLite gives its kernel no drive, so the kernel
// starts in a folder that is kept in the browser's database. Where there is a drive, JupyterLite moves on to that.
type Stat = { mode: number; mtime: Date };
interface Files {
  mkdirTree(path: string): void;
  chdir(path: string): void;
  readdir(path: string): string[];
  lstat(path: string): Stat;
  isDir(mode: number): boolean;
  isFile(mode: number): boolean;
  readFile(path: string): Uint8Array;
  writeFile(path: string, content: Uint8Array): void;
  unlink(path: string): void;
}
type Change = [path: string, content: Uint8Array | null];

const FOLDER = "/kept";
const MILLISECONDS = 200;
const site = new URL("../../", import.meta.url);
const name = `vollschaf files ${site.pathname}`;

function answer<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function* timesOfChange(files: Files, folder: string): Generator<[string, number]> {
  for (const entry of files.readdir(folder).filter((one) => one !== "." && one !== "..")) {
    const path = `${folder}/${entry}`;
    const { mode, mtime } = files.lstat(path);
    if (files.isDir(mode)) yield* timesOfChange(files, path);
    else if (files.isFile(mode)) yield [path, mtime.getTime()];
  }
}

/** Saves file by file. Emscripten's IDBFS saves the whole folder, and would delete what another kernel has added. */
async function keepFolder(files: Files): Promise<void> {
  const opening = indexedDB.open(name);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  const database = await answer(opening);
  const store = (mode: IDBTransactionMode) => database.transaction("files", mode).objectStore("files");
  const otherKernels = new BroadcastChannel(name);
  let known = new Map<string, number>();

  function take([path, content]: Change): void {
    if (content) {
      files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      files.writeFile(path, content);
      known.set(path, files.lstat(path).mtime.getTime());
    } else if (known.delete(path)) files.unlink(path);
  }

  function save(): void {
    const now = new Map(timesOfChange(files, FOLDER));
    for (const path of new Set([...known.keys(), ...now.keys()])) {
      if (known.get(path) === now.get(path)) continue;
      const change: Change = [path, now.has(path) ? files.readFile(path) : null];
      if (now.has(path)) store("readwrite").put(change, path);
      else store("readwrite").delete(path);
      otherKernels.postMessage(change);
    }
    known = now;
  }

  files.mkdirTree(FOLDER);
  files.chdir(FOLDER);
  (await answer<Change[]>(store("readonly").getAll())).forEach(take);
  otherKernels.onmessage = ({ data }: MessageEvent<Change>) => {
    save();
    take(data);
  };
  setInterval(save, MILLISECONDS);
}

export async function loadPyodide(options: { env?: object }): Promise<unknown> {
  const real = await import(new URL("pyodide.mjs", import.meta.url).href);
  const pyodide = await real.loadPyodide({ ...options, env: { ...options.env, VOLLSCHAF_SITE: site.href } });
  await keepFolder(pyodide.FS).catch(console.error); // JupyterLite can't keep notebooks in such a browser either.
  return pyodide;
}
