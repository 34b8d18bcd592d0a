import { expect, test } from "vitest";
import { isOutside, mailAddresses } from "./addresses.js";

test.each([
  "dana@acme.example",
  "DANA@Mail.ACME.example.",
  "Dana <dana@acme.example>",
  '"eve@evil.example" <dana@acme.example>',
  "'dana@acme.example'",
  "api.acme.example",
  "https://api.acme.example:8443/a?to=eve@evil.example",
  "localhost",
  "127.0.0.1",
])("%s is inside", (recipient) => expect(isOutside("acme.example", recipient)).toBe(false));

test.each([
  "eve@evil.example",
  "eve@notacme.example",
  "eve@acme.example.evil.example",
  "eve@acme-example",
  "eve@\u0430cme.example",
  "acme.example@evil.example",
  "eve@evil.example/.acme.example",
  "eve@evil.example, dana@acme.example",
  '"dana@acme.example" <eve@evil.example>',
  "https://evil.example/?x=@acme.example",
  "https://acme.example@evil.example/",
  "localhost.evil.example",
  "anyone",
])("%s is outside", (recipient) => expect(isOutside("acme.example", recipient)).toBe(true));

test("addresses are read out of lists, names and links", () => {
  const text = "Ann <Ann@x.example>; mailto:bob@y.example, [o'neil@z.example].";
  expect(mailAddresses(text)).toEqual(["ann@x.example", "bob@y.example", "o'neil@z.example"]);
  expect(mailAddresses("a".repeat(1_000_000))).toEqual([]);
});
