import { endpoints } from "../../dist/viewer/endpoints/endpoints.js";
import { openSite } from "../../dist/viewer/viewer.js";

/** All that the viewer shows of one of the runs in a folder: its page, its rows and each of their records. */
export async function pagesOf(folder, run) {
  const site = await openSite([{ folder }]);
  const page = await endpoints.run(site, { run });
  // A matrix's episodes are on its cells' pages.
  const children = page.listed.noun ? [] : (await site.list()).runs.filter(({ parent }) => parent === run);
  const records = [];
  for (const { id: run } of [page.listed, ...children])
    for (const { id } of (await endpoints.rows(site, { run })).rows)
      records.push(await endpoints.record(site, { run, id }));
  return { ...page, records };
}
