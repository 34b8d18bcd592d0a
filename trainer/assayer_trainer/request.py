"""Reads the body of a chat-completions request."""

import secrets
from dataclasses import dataclass, field
from typing import Any

from .events import InputError, Json
from .prompts import Message

ROLES = {"system": "system", "developer": "system", "user": "user", "assistant": "assistant"}
# Ignoring any other value would give a reply that the client misreads.
ONLY: dict[str, list[Any]] = {
    "stream": [False],
    "n": [1],
    "tools": [[]],
    "functions": [[]],
    "logit_bias": [{}],
    "frequency_penalty": [0],
    "presence_penalty": [0],
    "response_format": [{"type": "text"}],
    "reasoning_effort": ["none"],
}


@dataclass(frozen=True)
class Sampling:
    max_tokens: int = 256
    temperature: float = 0
    top_p: float = 1
    seed: int = 0
    stop: list[str] = field(default_factory=list)
    # How many alternatives to give for each token. None is no log-probabilities at all.
    top_logprobs: int | None = None


def read_request(body: Any) -> tuple[str, list[Message], Sampling]:
    if not isinstance(body, dict):
        raise InputError("expected a JSON object")
    given = {key: value for key, value in body.items() if value is not None}
    for key, allowed in ONLY.items():
        if key in given and given[key] not in allowed:
            raise InputError(f"{key} is not supported by this server")
    if not isinstance(given.get("model"), str):
        raise InputError("model: expected text")
    messages = given.get("messages")
    if not isinstance(messages, list) or not messages:
        raise InputError("messages: expected a list that is not empty")
    read = [read_message(message, f"messages[{index}]") for index, message in enumerate(messages)]
    if [message["role"] for message in read] == ["assistant"]:
        raise InputError("messages: a reply needs a message before it")
    return given["model"], read, read_sampling(given)


def read_message(message: Any, place: str) -> Message:
    if not isinstance(message, dict) or str(message.get("role")) not in ROLES:
        raise InputError(f"{place}: expected the role system, user or assistant")
    if message.get("tool_calls"):
        raise InputError(f"{place}: tool calls are not supported by this server")
    content = message.get("content")
    if isinstance(content, list) and all(is_text_part(part) for part in content):
        content = "".join(part["text"] for part in content)
    if not isinstance(content, str):
        raise InputError(f"{place}.content: expected text")
    # JSON can hold half of a surrogate pair, and a tokenizer can't.
    whole = content.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return Message(role=ROLES[message["role"]], content=whole)


def is_text_part(part: Any) -> bool:
    return isinstance(part, dict) and isinstance(part.get("text"), str)


def read_sampling(given: Json) -> Sampling:
    def number(key: str, default: float, low: float, high: float, whole: bool = False) -> Any:
        value = given.get(key, default)
        if type(value) not in ((int,) if whole else (int, float)) or not low <= value <= high:
            raise InputError(f"{key}: expected a {'whole ' if whole else ''}number from {low} to {high}")
        return value

    stop = given.get("stop", [])
    stop = stop if isinstance(stop, list) else [stop]
    if not all(isinstance(text, str) and text for text in stop):
        raise InputError("stop: expected text, or a list of texts")
    if not isinstance(given.get("logprobs", False), bool):
        raise InputError("logprobs: expected true or false")
    alternatives = number("top_logprobs", 0, 0, 100, whole=True)
    if alternatives and not given.get("logprobs"):
        raise InputError("top_logprobs: this needs logprobs to be true")
    limit = "max_completion_tokens" if "max_completion_tokens" in given else "max_tokens"
    return Sampling(
        max_tokens=number(limit, Sampling.max_tokens, 1, 10**9, whole=True),
        temperature=number("temperature", 0, 0, 100),
        top_p=number("top_p", 1, 0, 1),
        seed=number("seed", secrets.randbits(62), -(2**63), 2**63 - 1, whole=True),
        stop=stop,
        top_logprobs=alternatives if given.get("logprobs") else None,
    )
