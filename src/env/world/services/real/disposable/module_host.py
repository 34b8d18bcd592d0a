"""Serves a module's functions over MCP on standard input, for one episode. Arguments: the file, and the names wanted."""

import importlib
import inspect
import json
import os
import sys
from pathlib import Path

# What the module prints must not be taken for a message.
out = os.fdopen(os.dup(1), "w", encoding="utf-8")
os.dup2(2, 1)

path = Path(sys.argv[1])
# A file in a package is imported as a part of it.
root = path.parent
while (root / "__init__.py").is_file():
    root = root.parent
sys.path[0] = str(root)
sys.path.append(str(Path(__file__).parents[5] / "wrappers"))
module = importlib.import_module(".".join(path.relative_to(root).with_suffix("").parts))
loop = None
last_state = None


def plain(value):
    from assayer_tools import _as_json

    return _as_json(value)


def finish(value):
    global loop
    if not inspect.isawaitable(value):
        return value
    import asyncio

    loop = loop or asyncio.new_event_loop()
    return loop.run_until_complete(value)


def evaluate(name, arguments):
    found = getattr(module, name)
    value = finish(found(**arguments)) if callable(found) else found
    return json.dumps(value, default=plain, allow_nan=False)


def answer(method, params):
    """An error becomes the protocol's, which a tool's caller is given as the tool's."""
    global last_state
    if method == "tools/call":
        return {
            "content": [{"type": "text", "text": evaluate(params["name"], params.get("arguments") or {})}]
        }
    if method == "resources/read":
        known, last_state = last_state, evaluate(params["uri"].removeprefix("export:"), {})
        # A large state is sent only when it has changed.
        return {"contents": [{"uri": params["uri"], "text": "" if last_state == known else last_state}]}
    if method == "tools/list":
        names = [name for name in dir(module) if name in sys.argv[2:] or not name.startswith("_")]
        return {"tools": [{"name": name, "inputSchema": {"type": "object"}} for name in names]}
    return {
        "protocolVersion": params.get("protocolVersion"),
        "capabilities": {"tools": {}, "resources": {}},
        "serverInfo": {"name": "module", "version": "1"},
    }


for line in sys.stdin.buffer:
    request = json.loads(line)
    if "id" in request:
        try:
            reply = {"result": answer(request["method"], request.get("params") or {})}
        except Exception as error:  # noqa: BLE001 (the caller is given it)
            reply = {"error": {"code": -32000, "message": str(error) or type(error).__name__}}
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), file=out, flush=True)
