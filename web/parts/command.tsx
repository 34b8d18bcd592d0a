import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { spelledOut } from "../unseen-characters.js";

export function Command({ name, text }: { name?: string; text: string }): VNode {
  const [label, setLabel] = useState("Copy");
  // What is pasted into a terminal is what was seen, with no unseen character.
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(spelledOut(text));
      setLabel("Copied");
    } catch {
      setLabel("Select it to copy");
    }
  };
  return (
    <div class="command">
      {name && <small>{name}</small>}
      <code>{text.split(/( )/).map((word, at) => (word === " " ? word : <span key={at}>{word}</span>))}</code>
      <button type="button" class="quiet" onClick={copy}>
        {label}
      </button>
    </div>
  );
}
