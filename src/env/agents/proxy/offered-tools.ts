import { asList, asRecord, type Fields, recordsIn } from "../../../importers/fields.js";

/** The tools whose descriptions the model is shown. Responses also takes them among its input. */
export function offeredTools(body: Fields): unknown[] {
  const history = recordsIn(body.messages ?? body.input);
  const listed = asList(body.tools ?? body.functions);
  const isDeferred = (tool: unknown): boolean => asRecord(tool).defer_loading === true;
  const said = listed.some(isDeferred) ? JSON.stringify(history) : "";
  // A deferred tool is kept from the model until a search has named it.
  const shown = listed.filter(
    (tool) => !isDeferred(tool) || said.includes(`"tool_name":${JSON.stringify(asRecord(tool).name)}`),
  );
  return [...shown, ...history.flatMap(({ tools }) => asList(tools))];
}
