import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { pathToFileURL } from "node:url";
import { InputError } from "../../../core/input/errors.js";
import { packagePath } from "../../../core/input/package.js";
import { isRecord } from "../../../core/input/plain-data.js";
import { AgentProcess } from "../command/agent-process.js";
import { inheritedVariables } from "../command/environment.js";
import { ProcessReaper } from "../command/reaper.js";
import { findMissingModel } from "../command/remedies.js";
import type { AgentTurn } from "./agent.js";
import {
  type Access,
  type AgentReply,
  accessAt,
  failed,
  type Launch,
  type Launcher,
  whenAborted,
} from "./launcher.js";

export interface ModuleSetup extends Pick<Launch, "model"> {
  file: string;
  folder: string;
  /** Seconds that it may take to load. */
  timeout: number;
  /** Variables with the model's real key, which stays with the proxy. */
  withheld: readonly string[];
  /** It may not write files, start programs, or connect to anything but its episode. */
  isFenced?: boolean;
}

const EXPORT_IT = "Add: export default async ({ system, messages, mcpUrl }) => REPLY";

/** A module's default export, in a process for each episode, so that a crash or a hang costs only that one. */
export async function moduleLauncher({
  file,
  folder,
  timeout,
  model,
  withheld,
  isFenced,
}: ModuleSetup): Promise<Launcher> {
  const reaper = new ProcessReaper();
  const startHost = ({ variables }: Access): AgentProcess =>
    new AgentProcess(reaper, {
      program: process.execPath,
      args: [...(isFenced ? fence() : []), packagePath("dist/env/agents/own/module-host.js"), file],
      cwd: folder,
      env: { ...inheritedVariables(withheld), ...variables },
      hasChannel: true,
    });

  const findRemedy = (output: string): string | undefined => (model ? undefined : findMissingModel(output));

  const cause = await faultOfLoading((address) => startHost(accessAt(address, model)), timeout);
  if (cause) {
    await reaper.close();
    const told = cause.startsWith(file) ? cause : `${file}: ${cause}`;
    const remedy = cause.endsWith("no default export") ? EXPORT_IT : findRemedy(cause);
    throw new InputError(remedy ? `${told.replace(/\.$/, "")}. ${remedy}.` : told);
  }

  return {
    async start({ endpoint }) {
      const access = accessAt(await endpoint.listenOnLoopback(), model);
      const host = startHost(access);
      return {
        access,
        answer: (turn, signal) => ask(host, turn, signal),
        findRemedy,
        close: () => host.end().then(() => host.errorOutput),
      };
    },
    close: () => reaper.close(),
  };
}

/** Node's permission model, whose flags differ by version. */
function fence(): string[] {
  const known = (...flags: string[]): string[] =>
    flags.filter((flag) => process.allowedNodeEnvironmentFlags.has(flag));
  const network = pathToFileURL(packagePath("dist/env/agents/dry-run/fence.js"));
  const [permission = "--permission"] = known("--permission", "--experimental-permission");
  return [permission, "--allow-fs-read=*", ...known("--allow-net"), "--no-warnings", `--import=${network}`];
}

const LEAST_LOADING_SECONDS = 60;

/** A trial that belongs to no episode. A module that turns to its episode as it loads has come as far as it can. */
async function faultOfLoading(
  start: (address: string) => AgentProcess,
  timeout: number,
): Promise<string | undefined> {
  const listener = createServer((socket) => socket.on("error", () => undefined).unref());
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const trial = start(`http://127.0.0.1:${(listener.address() as AddressInfo).port}/trial`);
  const patience = AbortSignal.timeout(Math.max(timeout, LEAST_LOADING_SECONDS) * 1000);
  const answer = await Promise.race([
    ask(trial, undefined, patience),
    once(listener, "connection").then(() => undefined),
  ]);
  const isLate = patience.aborted;
  await trial.end();
  listener.close();
  return answer?.ending?.detail ?? (isLate ? "it did not finish loading" : undefined);
}

function ask(host: AgentProcess, turn: AgentTurn | undefined, signal: AbortSignal): Promise<AgentReply> {
  const answered = new Promise<AgentReply>((resolve) => {
    host.child.on("message", (message) => {
      if (isRecord(message) && isRecord(message.answer)) resolve(message.answer as unknown as AgentReply);
    });
    host.child.send?.({ turn }, () => undefined);
  });
  const ended = host.result.then(({ ending }) =>
    ending ? { reply: "", ending } : failed("the agent exited without a reply"),
  );
  return Promise.race([answered, ended, whenAborted(signal)]).finally(() =>
    host.child.removeAllListeners("message"),
  );
}
