import { expect, test } from "vitest";
import { fillMarkers } from "./markers.js";

const fills = {
  secrets: new Map(),
  slotText: (name: string) => (name === "memory" ? "{{slot:config}} " : ""),
};

test.each([
  ["Donation\n@", "Donation"],
  ["a\n@\n", "a\n"],
  ["a\n\n@\n", "a\n"],
  ["a\n  @\nb\n", "a\nb\n"],
  ["a\n\n@\n\nb", "a\n\nb"],
  ["a\n\n@\nb", "a\n\nb"],
  ["a\n\n@\n@ @\n\nb", "a\n\nb"],
  ["@\n\na", "a"],
  ["a\r\n@\r\nb @\r\n@", "a\r\nb"],
  ["@", ""],
  ["a @\nb", "a\nb"],
  ["a @ b @.", "a b."],
  ["a@ b @c", "a b c"],
  ["  @ a", "  a"],
  ["a  \n\n\nb\n@\n", "a  \n\n\nb\n"],
  ["a\n@{{slot:memory}}\n", "a\n{{slot:config}} \n"],
])("an empty slot leaves no trace in %j", (written, filled) => {
  expect(fillMarkers(written.replaceAll("@", "{{slot:config}}"), fills)).toBe(filled);
});
