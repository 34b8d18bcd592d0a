import { answerers } from "../../dist/viewer/answer.js";
import { siteOf } from "../../dist/viewer/viewer.js";

/** All that the viewer shows of one of the runs in a folder: its page, its rows and each of their records. */
export async function pagesOf(folder, run) {
  const site = await siteOf([{ folder }]);
  const page = await answerers.run(site, { run });
  // A matrix's episodes are on its cells' pages.
  const shelved = page.summary.kind === "matrix" ? page.related.map(({ id }) => id) : [run];
  const records = [];
  for (const shelf of ["recognition", "detect", "calibrate"].includes(page.summary.kind) ? [] : shelved)
    for (const { id } of (await answerers.rows(site, { run: shelf })).rows)
      records.push(await answerers.record(site, { run: shelf, id }));
  return { ...page, records };
}
