import type { VNode } from "preact";
import type { Recording } from "../../src/viewer/api.js";
import { Command } from "./command.js";
import { Callout } from "./layout.js";

export function RecordingNote({
  recording: { model, date, command, note },
}: {
  recording: Recording;
}): VNode {
  return (
    <Callout tone="plain">
      <b>Recorded on {date}</b> with {model}. {note}
      <Command text={command} />
    </Callout>
  );
}
