import { expect, test } from "vitest";
import { bufferedResponse } from "./buffered-response.js";

const headers = [["content-type", "application/json"]];
const readAll = async (reader) =>
  [await reader.read(), await reader.read()].map(({ done, value }) => [done, [...(value ?? [])]]);

test.each([
  (response) => [response.ok, response.status, response.statusText, response.redirected],
  (response) => response.text(),
  (response) => response.json(),
  (response) => response.clone().text(),
  (response) => readAll(response.body.getReader()),
  (response) => response.body.pipeThrough(new TextDecoderStream()).getReader().read(),
  ({ headers }) => [[...headers], [...headers.keys()], headers.get("Content-Type"), headers.get("other")],
])("it gives what a real one does: %s", async (read) => {
  for (const status of [200, 429]) {
    const text = '{"said":"héllo"}';
    expect(await read(await bufferedResponse(status, headers, text))).toEqual(
      await read(new Response(text, { status, headers })),
    );
  }
});
