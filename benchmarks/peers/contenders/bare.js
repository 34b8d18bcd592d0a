import { here } from "../run.js";

const job = (...args) => ({
  command: [process.execPath, here("contenders/bare-loop.js"), ...args.map(String)],
  result: JSON.parse,
});

export const bare = {
  label: () => "bare `fetch` loop",
  items: ({ url, concurrency, prompts }) => job("items", url, concurrency, prompts),
  episodes: ({ url, concurrency, file, epochs }) => job("episodes", url, concurrency, file, epochs),
};
