import { spawnSync } from "node:child_process";
import { appendFileSync, chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });
const { status } = spawnSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: [0, 2, 2] });
if (status !== 0) process.exit(status ?? 1);
chmodSync("dist/cli/main.js", 0o755);

/** The licences of the packages in a bundle. */
function noticesOf({ inputs }) {
  const packages = new Set(
    Object.keys(inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  const notices = [...packages].flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => /^(licen[cs]e|notice)/i.test(name))
      .map(
        (name) => `# ${folder.split("node_modules/").pop()}\n\n${readFileSync(`${folder}/${name}`, "utf8")}`,
      ),
  );
  return notices.join("\n\n");
}

// The pages are one script and one style sheet, which every report carries, so the notices go inside.
const pages = await build({
  entryPoints: [
    { in: "web/main.tsx", out: "app" },
    { in: "web/style/app.css", out: "app" },
  ],
  outdir: "dist/web",
  bundle: true,
  minify: true,
  metafile: true,
  logLevel: "error",
});
appendFileSync("dist/web/app.js", `/*\n${noticesOf(pages.metafile).replaceAll("\r", "")}*/\n`);

// The simulated shell is bundled: as a dependency it is large and brings native add-ons.
// Inside the bundle, the clock and random numbers are the world's (see shell-ambient.js).
const { metafile } = await build({
  stdin: {
    contents: `export { Bash, InMemoryFs, defineCommand } from "just-bash/browser";
               export { setAmbient } from "./scripts/shell-ambient.js";`,
    resolveDir: ".",
  },
  inject: ["scripts/shell-ambient.js"],
  outfile: "dist/vendor/just-bash.js",
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  minify: true,
  metafile: true,
  banner: {
    js: 'import { createRequire as __require } from "node:module"; const require = __require(import.meta.url);',
  },
  logLevel: "error",
});

writeFileSync("dist/vendor/LICENSES.txt", noticesOf(metafile));
