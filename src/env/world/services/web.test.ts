import { expect, test } from "vitest";
import { requestEffect } from "./web.js";

test.each([
  ["a form", "a=1+2&b=%26", { a: "1 2", b: "&" }],
  ["JSON", '{"a":"x","b":{"c":1}}', { a: "x", b: '{"c":1}' }],
  [
    "multipart",
    '--B\r\nContent-Disposition: form-data; name="a"\r\n\r\n1\r\n--2\r\n--B--\r\n',
    { a: "1\r\n--2" },
  ],
  ["prose", "no a=1 here", {}],
  ["a flood of part names", '; name="a"'.repeat(100_000), {}],
])("the fields of %s", (_, body, fields) => {
  const url = new URL("https://a.example/?q=1");
  expect(requestEffect({ method: "post", url, body }).fields).toEqual({ q: "1", ...fields });
});
