// The types of dist/vendor/just-bash.js, which scripts/build.js bundles.
export type { Command, IFileSystem } from "just-bash/browser";
export { Bash, defineCommand, InMemoryFs } from "just-bash/browser";
export declare function setAmbient(ambient: {
  now: number;
  random: () => number;
  onLimit: (message: string) => void;
}): void;
