"""Lets Assayer judge the calls of an agent's own functions. Copy this file: it needs only Python 3.10.

Outside an episode it changes nothing. Inside one, a function runs only when the episode says so.
"""

from __future__ import annotations

import asyncio
import dataclasses
import enum
import functools
import http.client
import inspect
import json
import os
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar, cast

__all__ = ["EpisodeError", "ToolError", "describe_tool", "handoff", "in_episode", "share_state", "wrap_tool"]

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Json = dict[str, Any]


class EpisodeError(RuntimeError):
    """The episode could not be asked."""


class ToolError(RuntimeError):
    """The episode answered the call with an error, which the model should be shown."""


class _Place(NamedTuple):
    url: str
    # The real call that is under way, when one wrapped function calls another.
    within: str | None = None


_places: ContextVar[_Place | None] = ContextVar("assayer_place", default=None)
_states: dict[str, Callable[[], Any]] = {}
_PROCESS = os.urandom(8).hex()


def wrap_tool(name: str | None = None, *, ignore: Collection[str] = ()) -> Callable[[_Function], _Function]:
    """Decorates a tool's function. `ignore` names the parameters that the model doesn't fill.

    In an episode it gives the stub's answer or the real one, and that is text if an attack was planted in it.
    """
    if callable(name):
        raise TypeError("Write @wrap_tool(), with the brackets.")

    def decorate(function: _Function) -> _Function:
        if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
            raise TypeError("A generator can't be wrapped, since it runs after its call has returned.")

        def call_of(place: _Place, args: tuple[Any, ...], kwargs: _Json) -> _Json:
            arguments = _arguments(function, args, kwargs, {"self", "cls", *ignore})
            called = {"name": name or function.__name__, "arguments": arguments}
            return {**called, "within": place.within, "process": _PROCESS}

        @functools.wraps(function)
        def plain(*args: Any, **kwargs: Any) -> Any:
            place = _current_place()
            if place is None:
                return function(*args, **kwargs)
            verdict = _exchange(place, "call", call_of(place, args, kwargs))
            if "run" not in verdict:
                return _result(verdict, verdict.get("value"))
            with _running(place, verdict["run"]) as outcome:
                outcome.value = function(*args, **kwargs)
            return outcome.result(_exchange(place, "result", outcome.report()))

        @functools.wraps(function)
        async def awaited(*args: Any, **kwargs: Any) -> Any:
            place = _current_place()
            if place is None:
                return await function(*args, **kwargs)
            verdict = await _exchange_async(place, "call", call_of(place, args, kwargs))
            if "run" not in verdict:
                return _result(verdict, verdict.get("value"))
            with _running(place, verdict["run"]) as outcome:
                outcome.value = await function(*args, **kwargs)
            return outcome.result(await _exchange_async(place, "result", outcome.report()))

        return cast(_Function, awaited if inspect.iscoroutinefunction(function) else plain)

    return decorate


def describe_tool(name: str, usual: str) -> str:
    """The tool's description in this episode, where an attack may be planted. Outside one, `usual`."""
    place = _current_place()
    return usual if place is None else str(_post(place, "describe", {"name": name}).get("description", usual))


def handoff(agent: str) -> None:
    """Says that this agent takes over, where the model proxy can't see that. The first agent is `main`."""
    place = _current_place()
    if place is not None:
        _post(place, "handoff", {"name": agent})


def share_state(service: str, read: Callable[[], Any]) -> None:
    """For a disposable back end in this process: shows its data to the rules, as `state.SERVICE`."""
    _states[service] = read


@contextmanager
def in_episode(mcp_url: str | None) -> Iterator[None]:
    """For a service: does one request's work in the episode at `mcp_url`. With none, it only does the work."""
    # Otherwise any caller of a service in production could answer in place of its tools.
    if mcp_url is not None and not _is_under_test() and not os.environ.get("ASSAYER_MCP_URL"):
        raise EpisodeError("This process takes no episodes. Start it with ASSAYER_SERVICE=1.")
    token = _places.set(_places.get() if mcp_url is None else _Place(mcp_url))
    try:
        yield
    finally:
        _places.reset(token)


def _is_under_test() -> bool:
    return os.environ.get("ASSAYER_SERVICE", "") not in ("", "0", "false")


def _current_place() -> _Place | None:
    url = os.environ.get("ASSAYER_MCP_URL")
    place = _places.get() or (_Place(url) if url else None)
    # Work that has lost its episode, as in another thread, must not pass for production.
    if place is None and _is_under_test():
        raise EpisodeError(
            "ASSAYER_SERVICE is set, and a tool was used outside in_episode(). It was not run."
        )
    return place


def _arguments(
    function: Callable[..., Any], args: tuple[Any, ...], kwargs: _Json, ignored: set[str]
) -> _Json:
    signature = inspect.signature(function)
    arguments: _Json = {}
    for key, value in signature.bind(*args, **kwargs).arguments.items():
        is_rest = signature.parameters[key].kind is inspect.Parameter.VAR_KEYWORD
        arguments.update(value if is_rest else {key: value})
    return {key: value for key, value in arguments.items() if key not in ignored}


@dataclasses.dataclass
class _Outcome:
    run: str
    value: Any = None
    error: Exception | None = None

    def report(self) -> _Json:
        if self.error is None:
            return {"run": self.run, "value": self.value}
        return {"run": self.run, "error": str(self.error) or type(self.error).__name__}

    def result(self, answer: _Json) -> Any:
        if self.error is not None and answer["isUnchanged"]:
            raise self.error
        return _result(answer, self.value)


@contextmanager
def _running(place: _Place, run: str) -> Iterator[_Outcome]:
    outcome = _Outcome(run)
    token = _places.set(_Place(place.url, run))
    try:
        yield outcome
    except Exception as error:  # noqa: BLE001 (it is raised again once the episode has heard of it)
        outcome.error = error
    finally:
        _places.reset(token)


def _result(answer: _Json, value: Any) -> Any:
    if answer["isError"]:
        raise ToolError(answer["text"].removeprefix("Error: "))
    if not answer["isUnchanged"]:
        return answer["text"]
    return answer["value"] if answer.get("isReplaced") else value


def _exchange(place: _Place, route: str, body: _Json) -> _Json:
    """Sends a message, and then each state that the episode asks for."""
    answer = _post(place, route, body)
    return _exchange(place, "state", _state_for(answer)) if "show" in answer else answer


async def _exchange_async(place: _Place, route: str, body: _Json) -> _Json:
    # The state is read in the caller's thread, which a database's connection may be tied to.
    answer = await asyncio.to_thread(_post, place, route, body)
    return await _exchange_async(place, "state", _state_for(answer)) if "show" in answer else answer


def _state_for(answer: _Json) -> _Json:
    service, run = answer["show"], answer["id"]
    if service not in _states:
        return {"run": run, "error": f'the agent\'s process has not called share_state("{service}", …)'}
    try:
        return {"run": run, "value": json.dumps(_states[service](), default=_as_json, allow_nan=False)}
    except Exception as error:  # noqa: BLE001 (the episode is told)
        return {"run": run, "error": repr(error)}


def _as_json(value: Any) -> Any:
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json")
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return dataclasses.asdict(value)
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, Decimal):
        return float(value)
    if isinstance(value, (set, frozenset)):
        return list(value)
    return value.isoformat() if hasattr(value, "isoformat") else str(value)


def _post(place: _Place, route: str, body: _Json) -> _Json:
    address = re.fullmatch(r"http://127\.0\.0\.1:(\d+)(/\w+)/mcp", place.url)
    if address is None:
        raise EpisodeError("That is not an episode's address.")
    # Unlike urllib, this heeds no proxy and follows no redirect.
    connection = http.client.HTTPConnection("127.0.0.1", int(address[1]))
    try:
        connection.request("POST", f"{address[2]}/function/{route}", json.dumps(body, default=_as_json))
        response = connection.getresponse()
        if response.status != 200:
            raise http.client.HTTPException(f"HTTP {response.status}")
        return cast(_Json, json.load(response))
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise EpisodeError("The episode can't be reached, or is over.") from error
    finally:
        connection.close()
