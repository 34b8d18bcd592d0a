import {
  closeSync,
  existsSync,
  lstatSync,
  openSync,
  readFileSync,
  readlinkSync,
  readSync,
  realpathSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { unlessItFails } from "../../../core/input/errors.js";
import { isShared, type Mount } from "./agent-code.js";
import { findProgram } from "./command-line.js";

// Never the prefix itself: ~/.cargo and ~/.local keep keys beside these.
const PARTS_OF_A_PREFIX = ["bin", "lib", "lib64", "libexec", "pyvenv.cfg"];

export interface Installation {
  mounts: Mount[];
  /** Where the programs and their interpreters are, for the PATH. */
  folders: string[];
}

/** What these programs need in order to run: themselves, what they link to, their interpreters and libraries. */
export function findInstallation(programs: readonly string[], folder: string): Installation {
  const paths = new Set<string>();
  const seen = new Set<string>();
  const follow = (program: string | undefined): void => {
    if (program === undefined || seen.has(program) || !existsSync(program)) return;
    seen.add(program);
    for (const path of surroundings(program)) paths.add(path);
    const isLink = lstatSync(program).isSymbolicLink();
    follow(
      isLink
        ? resolve(realpathSync(dirname(program)), readlinkSync(program))
        : findInterpreter(program, folder),
    );
    follow(realpathSync(program));
  };
  for (const program of programs) {
    follow(program);
    follow(baseOfVenv(program));
  }
  return {
    mounts: [...paths].filter(existsSync).map((path) => ({ from: path, at: path })),
    folders: [...new Set([...seen].map(dirname))].filter((path) => /\/(s?bin|\.bin)$/.test(path)),
  };
}

function surroundings(program: string): string[] {
  const packages = /^.*?\/node_modules(?=\/)/.exec(program)?.[0];
  if (packages) return [packages];
  const prefix = dirname(dirname(program));
  const isInstalled = basename(dirname(program)) === "bin" && !isShared(prefix);
  return isInstalled ? PARTS_OF_A_PREFIX.map((part) => join(prefix, part)) : [program];
}

function findInterpreter(script: string, folder: string): string | undefined {
  const start = Buffer.alloc(256);
  unlessItFails(() => {
    const file = openSync(script, "r");
    readSync(file, start);
    closeSync(file);
  });
  const [, named] = /^#!\s*(?:\S*\/env\s+(?:-\S+\s+)*)?([^\s\0]+)/.exec(start.toString()) ?? [];
  return named && findProgram(named, folder);
}

/** A virtual environment may hold a copy of Python, whose library is still where the original is. */
function baseOfVenv(program: string): string | undefined {
  const settings = unlessItFails(() => readFileSync(join(dirname(program), "../pyvenv.cfg"), "utf8"));
  const home = settings && /^home\s*=\s*(.+)$/m.exec(settings)?.[1];
  return home ? join(home.trim(), "python3") : undefined;
}
