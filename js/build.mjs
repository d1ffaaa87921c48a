// Bundles the board into the Python package. With --check, fails if the committed bundle is stale or too big.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const MAX_BYTES = 110_000;
const preactLicence = readFileSync("node_modules/preact/LICENSE", "utf8");

const { outputFiles } = await build({
  entryPoints: [
    { in: "src/index.tsx", out: "board" },
    { in: "src/style.css", out: "board" },
    { in: "src/guest.ts", out: "guest" },
    { in: "src/lite.ts", out: "lite" },
    { in: "src/lite_worker.ts", out: "lite_worker" },
    { in: "src/lite_offline.ts", out: "lite_offline" },
    { in: "src/alone.css", out: "alone" },
  ],
  outdir: "../src/vollschaf/_viewer/static",
  external: ["./board.js"],
  bundle: true,
  minify: true,
  format: "esm",
  target: ["es2022", "chrome105", "firefox110", "safari16"],
  write: false,
});

let bytes = 0;
for (const { path, text: built } of outputFiles) {
  const text = path.endsWith("board.js") ? `/*! Includes Preact. ${preactLicence}*/\n${built}` : built;
  if (/board\.\w+$/.test(path)) bytes += Buffer.byteLength(text);
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (readFileSync(path, "utf8") !== text) throw new Error(`${path} is stale: run "npm run build" in js/.`);
}
console.log(`${bytes} bytes of script and style`);
if (bytes > MAX_BYTES) throw new Error(`The bundle may have at most ${MAX_BYTES} bytes.`);
