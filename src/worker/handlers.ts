import { limitedWarner } from "../core/async/limited-warner.js";
import { InputError } from "../core/input/errors.js";
import { objectSource } from "../core/input/source.js";
import { parseOrFail } from "../core/input/validate.js";
import { connect } from "../core/models/connect.js";
import type { OnWorker } from "../core/models/retrying.js";
import { modelSettings } from "../core/models/settings.js";
import type { JobHandlers } from "../engine/queue/consumer.js";
import { REQUESTS, type RequestJob, type RequestSetup } from "../engine/queue/remote-model.js";
import { EPISODES, type EpisodeSetup } from "../env/running/queued-episodes.js";
import { connectEpisodeJobs } from "./episode-jobs.js";
import { withAllowedAddress } from "./key-addresses.js";
import type { WorkerSettings } from "./settings.js";
import { unlessAllFail } from "./unless-all-fail.js";

/** Maps each kind of job to the code that runs it. */
export function createHandlers(worker: WorkerSettings): JobHandlers {
  return {
    concurrency: worker.concurrency,
    async connect({ kind, setup }, context) {
      const onWarning = limitedWarner(context.onWarning);
      const onWorker: OnWorker = {
        settle: (settings, id) => withAllowedAddress(settings, id, worker.allowAddresses),
        turnsFor: (id, { baseUrl, concurrency }) => context.turnsFor(`limit:${id}:${baseUrl}`, concurrency),
      };
      if (kind === EPISODES)
        return connectEpisodeJobs(setup as EpisodeSetup, worker, { onWarning, onWorker });
      if (kind !== REQUESTS) throw new InputError(`There are no jobs of the kind ${kind}.`);
      const { model: id, settings: sent } = setup as RequestSetup;
      const settings = parseOrFail(modelSettings.strip(), objectSource("the command's settings", sent));
      const { model, close } = await connect(
        String(id),
        { ...settings, queue: undefined },
        onWarning,
        onWorker,
      );
      const run = unlessAllFail(
        (job: RequestJob, signal) => model({ ...job, signal }),
        ({ ending }) => ending,
      );
      return { run, close };
    },
  };
}
