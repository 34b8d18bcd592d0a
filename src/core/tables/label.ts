/** Names of models and families that differ only as typists make them differ are one name. */
export function labelKey(name: string): string {
  return name.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim().replace(/\.$/, "");
}
