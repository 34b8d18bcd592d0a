"""Answers requests from many threads in one, which alone touches the model."""

import queue
import secrets
import time
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from .events import Json
from .generation import passes, write
from .loading import Loaded
from .prompts import Message
from .reply import Reply
from .request import Sampling, read_request
from .variants import Variant, Variants

# Requests that were sent together arrive within about this many seconds of each other.
GATHER = 0.005
MOST_AT_ONCE = 256


@dataclass
class Waiting:
    variant: Variant
    messages: list[Message]
    sampling: Sampling
    answer: Future[Json] = field(default_factory=Future)


class Engine:
    def __init__(self, model: Loaded, variants: Variants) -> None:
        self.model = model
        self.variants = variants
        self.queue: queue.SimpleQueue[Waiting] = queue.SimpleQueue()

    def complete(self, body: Any) -> Json:
        name, messages, sampling = read_request(body)
        waiting = Waiting(self.variants.parse(name), messages, sampling)
        self.queue.put(waiting)
        return {
            "id": f"chatcmpl-{secrets.token_hex(12)}",
            "object": "chat.completion",
            "created": int(time.time()),
            "model": name,
            **waiting.answer.result(),
        }

    def run(self) -> None:
        while True:
            self.answer(self._gather())

    def answer(self, requests: list[Waiting]) -> None:
        for variant in dict.fromkeys(request.variant for request in requests):
            answers = {}
            for request in requests:
                if request.variant != variant:
                    continue
                try:
                    prompt = self.model.prompter.prompt(request.messages)
                    answers[Reply(self.model.prompter, prompt, request.sampling)] = request.answer
                except Exception as error:
                    request.answer.set_exception(error)
            for group in passes(list(answers)):
                self._write(variant, {reply: answers[reply] for reply in group})

    def _write(self, variant: Variant, answers: dict[Reply, Future[Json]]) -> None:
        try:
            self.variants.select(variant)
            write(self.model, list(answers))
            completions = [completion(reply) for reply in answers]
        except Exception as error:  # The clients are told, and the server goes on.
            for answer in answers.values():
                answer.set_exception(error)
        else:
            for answer, result in zip(answers.values(), completions, strict=True):
                answer.set_result(result)

    def _gather(self) -> list[Waiting]:
        requests = [self.queue.get()]
        try:
            while len(requests) < MOST_AT_ONCE:
                requests.append(self.queue.get(timeout=GATHER))
        except queue.Empty:
            pass
        return requests


def completion(reply: Reply) -> Json:
    read, written = len(reply.prompt), len(reply.tokens)
    choice = {
        "index": 0,
        "message": {"role": "assistant", "content": reply.text()},
        "logprobs": None if reply.sampling.top_logprobs is None else {"content": reply.logprobs},
        "finish_reason": reply.finish_reason,
    }
    usage = {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
    return {"choices": [choice], "usage": usage}
