import { textsIn } from "../../core/input/plain-data.js";

/** The pairs of neighbouring words in a scenario's task, and in its world. */
export interface Story {
  task: Set<string>;
  world: Set<string>;
}

export function readStory(task: unknown, world: unknown): Story {
  return { task: wordPairs(task), world: wordPairs(world) };
}

/** The same task, or much the same task in much the same world. */
export function areAlike(a: Story, b: Story): boolean {
  const tasks = overlap(a.task, b.task);
  return tasks >= 0.8 || (tasks + overlap(a.world, b.world)) / 2 >= 0.5;
}

function wordPairs(value: unknown): Set<string> {
  const pairs = textsIn(value).flatMap((text) => {
    // Another amount or date doesn't make another story.
    const words = text.toLowerCase().match(/\p{L}+/gu) ?? [];
    return words.slice(1).map((word, index) => `${words[index]} ${word}`);
  });
  return new Set(pairs);
}

function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const shared = [...a].filter((pair) => b.has(pair)).length;
  return shared / Math.max(1, a.size + b.size - shared);
}
