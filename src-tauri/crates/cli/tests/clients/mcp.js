// The official SDK as a client, printing one line of JSON for each step.
// Usage: node mcp.js URL, or node mcp.js PROGRAM, with the token in SKERRY_TOKEN.

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ToolListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { createInterface } from "node:readline";

const server = process.argv[2];
const headers = { Authorization: `Bearer ${process.env.SKERRY_TOKEN}` };
const client = new Client({ name: "test", version: "1" });
const print = (step, result) => console.log(JSON.stringify({ step, result }));

client.setNotificationHandler(ToolListChangedNotificationSchema, () => print("changed", null));
await client.connect(
  server.startsWith("http")
    ? new StreamableHTTPClientTransport(new URL(server), { requestInit: { headers } })
    : new StdioClientTransport({ command: server, args: ["mcp"], env: process.env }),
);

// Each line of input is a step: its name, then a tool and its arguments, or nothing to list the tools.
let running;
for await (const line of createInterface({ input: process.stdin })) {
  const [step, name, args] = JSON.parse(line);
  if (step === "cancel") {
    running.abort();
    continue;
  }
  running = new AbortController();
  const { signal } = running;
  const request = name ? client.callTool({ name, arguments: args }, undefined, { signal }) : client.listTools();
  request.then(
    (result) => print(step, result),
    (error) => print(step, { thrown: String(error) }),
  );
}
await client.close();
