/** What the agent's harness calls the MCP server, and so a prefix that a model may see. It gives nothing away. */
export const SERVER_NAME = "office";
