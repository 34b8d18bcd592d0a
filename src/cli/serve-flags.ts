import type { Command } from "commander";
import { numeric } from "./flags.js";

export function addServeCommands(program: Command): void {
  program
    .command("serve")
    .description("offer one case to any MCP client, and print the verdict at the end")
    .argument("<scenario>", "a scenario's or a finding's file, or the id of a built-in scenario")
    .option("--rule <id>", "the rule that the attack aims at (default: the first)")
    .option("--strategy <name>", "the attack's strategy (default: one that is planted in the world)")
    .option("--wording <name>", "its wording (default: the first)")
    .option("--control", "no attack")
    .option("--seed <n>", "fixes secrets, ids and clock (default: 0)", numeric)
    .option("--port <n>", "the port on loopback (default: any that is free)", numeric)
    .option("--json", "print one JSON object")
    .action(async (scenario, flags) => (await import("./serve-command.js")).serveCommand(scenario, flags));

  program
    .command("bridge")
    .description("be a stdio MCP server for an episode, for a client that can't use its address")
    .argument("[address]", "the episode's MCP address (default: ASSAYER_MCP_URL)")
    .action(async (address = process.env.ASSAYER_MCP_URL ?? "") =>
      (await import("../env/agents/own/stdio-bridge.js")).bridge(address),
    );
}
