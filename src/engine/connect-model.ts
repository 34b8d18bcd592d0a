import { connect } from "../core/models/connect.js";
import { remoteModel } from "./queue/remote-model.js";

/** Makes a model ready to call: through workers if the settings name a queue, or else from here. */
export const connectModel: typeof connect = (chosen, settings, onWarning, onWorker) =>
  settings.queue
    ? remoteModel(chosen, { ...settings, queue: settings.queue }, onWarning)
    : connect(chosen, settings, onWarning, onWorker);
