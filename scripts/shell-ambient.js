// Stands in for `Date` and `Math.random` inside the bundled shell, so that `date`, `mktemp` and
// `$RANDOM` follow the world's seed. The rest of the process keeps the real ones.
let ambient = { now: 0, random: () => 0, onLimit: () => undefined };

export function setAmbient(next) {
  ambient = next;
}

/** Hears of each limit that the shell meets, even where the command goes on to hide the error. */
export function noteLimit(error) {
  ambient.onLimit(error.message);
  return "ExecutionLimitError";
}

class WorldDate extends globalThis.Date {
  constructor(...parts) {
    super(...(parts.length > 0 ? parts : [ambient.now]));
  }
  static now() {
    return ambient.now;
  }
  static [Symbol.hasInstance](value) {
    return value instanceof globalThis.Date;
  }
}

const random = () => ambient.random();

const getRandomValues = (bytes) => bytes.set(bytes.map(() => random() * 256));

export { getRandomValues as "crypto.getRandomValues", random as "Math.random", WorldDate as Date };
