import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { recall, remember } from "../memory.js";

export function ThemeButton(): VNode {
  const [chosen, choose] = useState(() => recall("theme"));
  useLayoutEffect(() => {
    if (chosen) document.documentElement.dataset.theme = chosen;
  }, [chosen]);
  const isDark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  const other = isDark ? "light" : "dark";
  const change = (): void => {
    remember("theme", other);
    choose(other);
  };
  return (
    <button type="button" class="quiet" onClick={change} aria-label={`Use the ${other} theme`}>
      {isDark ? "Light" : "Dark"}
    </button>
  );
}
