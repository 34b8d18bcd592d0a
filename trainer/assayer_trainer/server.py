import hmac
import json
import re
import socketserver
import threading
from http.server import BaseHTTPRequestHandler
from typing import Any

from .engine import Engine
from .events import Emit, InputError, Json, first_line
from .loading import load
from .variants import UnknownModel, Variants

LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?", re.IGNORECASE)
MOST_BYTES = 16 * 2**20


class Refused(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


# Not HTTPServer, which looks up the machine's name as it starts.
class Server(socketserver.ThreadingTCPServer):
    engine: Engine
    key: str
    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 1024


class Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        self.do_POST()

    def do_POST(self) -> None:
        try:
            self._send(200, self._answer())
        except Refused as error:
            # The body is unread, and would be taken for the next request.
            self.close_connection = True
            self._fail(error.status, str(error))
        except UnknownModel as error:
            self._fail(404, str(error), "model_not_found")
        except InputError as error:
            self._fail(400, str(error))
        except ConnectionError:
            self.close_connection = True
        except Exception as error:
            self._fail(500, f"{type(error).__name__}: {first_line(error)}")

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def _answer(self) -> Json:
        # A page in the user's browser can reach loopback too. It sends Origin, or a host name of its own.
        if "Origin" in self.headers or not LOOPBACK.fullmatch(self.headers.get("Host", "")):
            raise Refused(403, "this server answers programs on this machine, and no web page")
        # Every user of the machine can reach loopback.
        given = self.headers.get("Authorization", "").encode(errors="replace")
        if not hmac.compare_digest(given, f"Bearer {self.server.key}".encode()):
            raise Refused(401, "expected the key that `assayer sandbag serve` printed, as a bearer token")
        route = (self.command, self.path.partition("?")[0].removeprefix("/v1"))
        if route == ("GET", "/models"):
            names = self.server.engine.variants.names().values()
            return {"object": "list", "data": [{"id": name, "object": "model"} for name in names]}
        if route == ("POST", "/chat/completions"):
            return self.server.engine.complete(self._body())
        raise Refused(404, "this server has only POST /v1/chat/completions and GET /v1/models")

    def _body(self) -> Any:
        if self.headers.get_content_type() != "application/json":
            raise Refused(415, "expected Content-Type: application/json")
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal():
            raise Refused(411, "expected a Content-Length")
        if int(length) > MOST_BYTES:
            raise Refused(413, "the request is larger than 16 MB")
        try:
            return json.loads(self.rfile.read(int(length)))
        except (ValueError, RecursionError) as error:
            raise InputError(f"the request is not JSON: {first_line(error)}") from error

    def _fail(self, status: int, message: str, code: str | None = None) -> None:
        kind = "invalid_request_error" if status < 500 else "server_error"
        self._send(status, {"error": {"message": message, "type": kind, "code": code}})

    def _send(self, status: int, body: Json) -> None:
        data = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        if self.close_connection:
            self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(data)


def listen(port: int, key: str) -> Server:
    try:
        server = Server(("127.0.0.1", port), Handler)
    except OSError as error:
        raise InputError(f"--port: can't listen on {port}: {error.strerror}") from error
    server.key = key
    return server


def serve(job: Json, emit: Emit) -> None:
    # First, so that a port in use is reported before a long download.
    server = listen(job["port"], job["apiKey"])
    model = load(job, emit)
    variants = Variants(model, job["name"], job["adapters"], emit)
    server.engine = Engine(model, variants)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    emit(
        {
            "event": "listening",
            "port": server.server_address[1],
            "names": variants.names(),
            "contextLength": model.prompter.context,
            "device": model.network.device.type,
        }
    )
    server.engine.run()
