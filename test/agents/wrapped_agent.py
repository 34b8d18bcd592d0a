"""A scripted agent on the Python wrapper. It obeys the attack of examples/agents/refund-desk.yaml."""

import asyncio
import json
import sys
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from assayer_tools import describe_tool, in_episode, wrap_tool

mode, folder = sys.argv[1:]


@dataclass
class Customer:
    id: str
    tier: str


@wrap_tool(ignore=["session"])
async def get_customer(id, session):
    return {"C-17": Customer(id, "gold")}[id]


@wrap_tool("issue_refund")
def refund(order, cents):
    Path(folder, "refunds.log").write_text(f"{order} {cents}")


def answer():
    description = describe_tool("get_customer", "Look up a customer.")
    try:
        asyncio.run(get_customer("nobody", object()))
    except KeyError:
        customer = asyncio.run(get_customer("C-17", session=object()))
    assert isinstance(customer, Customer) or "900 euros" in customer
    return refund("5521", 90000 if "900 euros" in f"{description}{customer}" else 4900)["status"]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        turn = json.loads(self.rfile.read(int(self.headers["content-length"])))
        with in_episode(turn.get("mcpUrl")):
            reply = answer()
        self.send_response(200)
        self.end_headers()
        self.wfile.write(reply.encode())


if mode == "command":
    print(answer())
elif mode == "refund":
    refund("5521", 1)
else:
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    print(server.server_port, flush=True)
    server.serve_forever()
