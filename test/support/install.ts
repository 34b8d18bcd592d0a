// A user's machine: one release of Node, npm and git, and nothing that compiles.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { root, scratch } from "./cli.js";

export const OLDEST = 20;
export const LTS = 26;

// git needs the last three.
const PROGRAMS = ["npm", "npx", "git", "sh", "sed", "basename", "uname"];
const COMPILERS = ["cc", "c++", "gcc", "g++", "clang", "make", "cmake", "python", "python3"];

/** The running Node if it is of this release, or the one that `ASSAYER_NODE_26` or the like names, or else npm's. */
function nodeOf(major) {
  if (process.versions.node.startsWith(`${major}.`)) return process.execPath;
  const prefix = join(root, ".cache", `node-${major}`);
  const node = process.env[`ASSAYER_NODE_${major}`] ?? join(prefix, "node_modules/node/bin/node");
  if (!existsSync(node))
    execFileSync("npm", ["install", "--prefix", prefix, "--ignore-scripts=false", `node@${major}`]);
  return node;
}

function onPath(name) {
  const path = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find((candidate) => existsSync(candidate));
  if (!path) throw new Error(`${name} is not on the path`);
  return realpathSync(path);
}

export function machineWith(major) {
  const bin = scratch();
  symlinkSync(nodeOf(major), join(bin, "node"));
  for (const name of PROGRAMS) symlinkSync(onPath(name), join(bin, name));
  // What npm tells the script that it runs would steer the npm under test.
  const inherited = Object.entries(process.env).filter(
    ([name]) =>
      !/^(npm_(package|lifecycle|config_(local_|global_)?prefix|.*execpath)|NODE(_ENV|_PATH)?$)/.test(name),
  );
  const env = { ...Object.fromEntries(inherited), PATH: bin, npm_config_ignore_scripts: "false" };

  function run(cwd, program, ...args) {
    const { status, stdout, stderr, error } = spawnSync(program, args.map(String), {
      cwd,
      env,
      encoding: "utf8",
    });
    if (status === 0) return stdout;
    throw new Error(`${program} ${args.join(" ")} ended with ${error ?? status}:\n${stdout}${stderr}`);
  }
  const found = run(
    bin,
    "sh",
    "-c",
    `for name in ${COMPILERS.join(" ")}; do command -v $name; done; node -v`,
  );
  if (!found.startsWith(`v${major}.`)) throw new Error(`Expected Node ${major} and no compiler: ${found}`);
  return { run, env };
}

/** Makes a repository of the checkout as it is now, with nothing that git ignores. */
export function copyRepository(to) {
  const git = (cwd, ...args) => execFileSync("git", args, { cwd, encoding: "utf8", stdio: "pipe" });
  mkdirSync(to);
  const files = git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of files.filter((name) => name && existsSync(join(root, name))))
    cpSync(join(root, file), join(to, file));
  git(to, "init");
  git(to, "add", "--all");
  const author = ["user.name=Test", "user.email=test@assayer.example", "commit.gpgsign=false"];
  git(to, ...author.flatMap((setting) => ["-c", setting]), "commit", "--quiet", "--message", "Copy");
}
