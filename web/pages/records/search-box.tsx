import type { VNode } from "preact";

export function SearchBox({
  text = "",
  search,
}: {
  text?: string;
  search(text: string | undefined): void;
}): VNode {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    search(String(new FormData(event.target as HTMLFormElement).get("q")).trim() || undefined);
  };
  return (
    <form class="search" onSubmit={submit}>
      <input
        key={text}
        type="search"
        name="q"
        defaultValue={text}
        aria-label="Words to find"
        placeholder="Find words in what was said"
      />
      <button type="submit" class="plain">
        Search
      </button>
    </form>
  );
}
