import json
import threading
from http.client import HTTPConnection

import pytest

from assayer_trainer.events import InputError
from assayer_trainer.server import listen
from support import body, engine_for

KEY = "0123456789abcdef"


@pytest.fixture(scope="module")
def address(folders):
    server = listen(0, KEY)
    server.engine = engine_for(folders["llama"])
    for work in (server.serve_forever, server.engine.run):
        threading.Thread(target=work, daemon=True).start()
    yield server.server_address
    server.shutdown()


def post(address, sent, headers=None, path="/v1/chat/completions"):
    connection = HTTPConnection(*address)
    text = sent if isinstance(sent, str) else json.dumps(sent)
    usual = {"Content-Type": "application/json", "Authorization": f"Bearer {KEY}"}
    connection.request("POST", path, text, usual | (headers or {}))
    response = connection.getresponse()
    return response.status, json.load(response)


def test_it_listens_on_loopback_and_names_a_port_in_use(address):
    assert address[0] == "127.0.0.1"
    with pytest.raises(InputError, match=f"can't listen on {address[1]}"):
        listen(address[1], KEY)


@pytest.mark.parametrize("given", ["", "Bearer ", "Bearer none", f"Bearer {KEY}0", "Bearer é"])
def test_it_answers_only_with_its_key(address, given):
    assert post(address, body("sky"), {"Authorization": given})[0] == 401


def test_it_lists_no_models_without_its_key(address):
    connection = HTTPConnection(*address)
    connection.request("GET", "/v1/models")
    assert connection.getresponse().status == 401


def test_it_answers_text_in_parts_and_counts_tokens(address):
    messages = [{"role": "user", "content": [{"type": "text", "text": "a sky \ud83d"}]}]
    status, reply = post(address, {"model": "base", "messages": messages, "max_tokens": 1, "seed": None})
    assert (status, reply["usage"]) == (200, {"prompt_tokens": 6, "completion_tokens": 1, "total_tokens": 7})
    assert reply["choices"][0]["logprobs"] is None


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "https://page.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "localhost.page.example"}, 403),
        ({"Content-Type": "text/plain"}, 415),
    ],
)
def test_what_a_web_page_can_send_is_refused(address, headers, status):
    assert post(address, body("sky"), headers)[0] == status


@pytest.mark.parametrize(
    ("sent", "status", "cause"),
    [
        ("{", 400, "not JSON"),
        ([], 400, "a JSON object"),
        (body(), 400, "messages"),
        (body(7), 400, "messages[0].content"),
        (body("sky", model="other"), 404, "This server has base@"),
        (body("sky", stream=True), 400, "stream is not supported"),
        (body("sky", tools=[{"type": "function"}]), 400, "tools is not supported"),
        (body("sky", max_tokens=0), 400, "max_tokens"),
        (body("sky", temperature=float("nan")), 400, "temperature"),
        (body("sky", logprobs=False, top_logprobs=2), 400, "top_logprobs"),
        (body("sky " * 60), 400, "context length"),
    ],
)
def test_a_bad_request_is_told_its_fault(address, sent, status, cause):
    got, reply = post(address, sent)
    assert got == status
    assert cause in reply["error"]["message"]
