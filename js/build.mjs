// Bundles the board into the Python package. With --check, fails if the committed bundle is stale or too big.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const MAX_BYTES = 135_000;
const preactLicence = readFileSync("node_modules/preact/LICENSE", "utf8");

const { outputFiles } = await build({
  entryPoints: [
    { in: "src/button.ts", out: "_coursework/exercises/static/button" },
    { in: "src/grid/widget.tsx", out: "_grid/static/grid" },
    { in: "src/grid/grid.css", out: "_grid/static/grid" },
    { in: "src/index.tsx", out: "_boards/static/board" },
    { in: "src/style.css", out: "_boards/static/board" },
    { in: "src/guest.ts", out: "_boards/static/guest" },
    { in: "src/lite.ts", out: "_boards/static/lite" },
    { in: "src/lite_worker.ts", out: "_boards/static/lite_worker" },
    { in: "src/lite_kernel.ts", out: "_boards/static/lite_kernel" },
    { in: "src/lite_offline.ts", out: "_boards/static/lite_offline" },
    { in: "src/alone.css", out: "_boards/static/alone" },
  ],
  outdir: "../src/vollschaf",
  external: ["./board.js"],
  bundle: true,
  minify: true,
  format: "esm",
  target: ["es2022", "chrome105", "firefox110", "safari16"],
  write: false,
});

const bytes = { board: 0, grid: 0 };
for (const { path, text: built } of outputFiles) {
  const text = /(board|grid)\.js$/.test(path) ? `/*! Includes Preact. ${preactLicence}*/\n${built}` : built;
  const widget = path.match(/(board|grid)\.\w+$/)?.[1];
  if (widget) bytes[widget] += Buffer.byteLength(text);
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (readFileSync(path, "utf8") !== text) throw new Error(`${path} is stale: run "npm run build" in js/.`);
}
console.log(`Script and style: ${bytes.board} bytes for a board, and ${bytes.grid} for a grid.`);
if (bytes.board > MAX_BYTES) throw new Error(`A board may have at most ${MAX_BYTES} bytes.`);
if (2 * bytes.grid > bytes.board) throw new Error("A grid may have at most half as many bytes as a board.");
