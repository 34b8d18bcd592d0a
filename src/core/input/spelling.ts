/** Gives each name as it was first spelt. One typed another way, such as "Law" for "law", must not split a group in two. */
export function firstSpellings(): (text: string, kind?: string) => string {
  const first = new Map<string, string>();
  return (text, kind = "") => {
    const key = kind + text.normalize("NFKC").toLowerCase().replace(/\.$/, "");
    if (!first.has(key)) first.set(key, text.normalize());
    return first.get(key) ?? text;
  };
}

/** A spreadsheet may save 866 as 866.0. */
export function wholeNumber(text: string): string {
  return text.replace(/^(\d+)[.,]0{1,2}$/, "$1");
}

/** Equal for the ways that people write one name, such as "Model ID" and "model_id". */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]+/g, "");
}

/** `statusCode`, `status_code` and `STATUS-CODE` are all "status code", or have another `joiner`. */
export function separateWords(name: string, joiner = " "): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])|[_-]/g, joiner).toLowerCase();
}

/** Names of models and families that differ only as typists make them differ are one name. */
export function labelKey(name: string): string {
  return name.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim().replace(/\.$/, "");
}

/** Without differences of case, spacing and punctuation. */
export function plainWords(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}
