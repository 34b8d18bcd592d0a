import hashlib

import torch

from .events import InputError, Json
from .prompts import Prompt, Prompter
from .request import Sampling

# JSON has no infinity.
LOWEST_LOGPROB = -9999.0
COLDEST = 1e-5


class Reply:
    """One reply as it is written. It draws its own random numbers, so its batch doesn't change it."""

    def __init__(self, prompter: Prompter, prompt: Prompt, sampling: Sampling) -> None:
        self.prompter = prompter
        self.prompt = prompt
        self.sampling = sampling
        self.room = min(sampling.max_tokens, prompter.context - len(prompt.lead))
        self.tokens: list[int] = []
        self.logprobs: list[Json] = []
        self.finish_reason: str | None = None
        # With the seed alone, every question of a run would get the same draws.
        digest = hashlib.sha256(repr((sampling.seed, prompt)).encode()).digest()
        self.random = torch.Generator().manual_seed(int.from_bytes(digest[:7]))

    def extend(self, logits: torch.Tensor) -> int:
        logprobs = logits.float().log_softmax(-1).cpu()
        if logprobs.isnan().any():
            raise InputError("the model's output is not a number, as happens with too much noise")
        token = self._choose(logprobs)
        is_end = token in self.prompter.ends
        # An empty reply still says what else the model might have started with.
        if self.sampling.top_logprobs is not None and not (is_end and self.tokens):
            top = logprobs.topk(min(self.sampling.top_logprobs, len(logprobs))).indices.tolist()
            alternatives = [self._describe(other, logprobs) for other in top]
            self.logprobs.append({**self._describe(token, logprobs), "top_logprobs": alternatives})
        self.tokens.append(token)
        if is_end or self._stop_at() is not None:
            self.finish_reason = "stop"
        elif len(self.tokens) == self.room:
            self.finish_reason = "length"
        return token

    def text(self) -> str:
        return self._written()[: self._stop_at()]

    def _written(self) -> str:
        said = [token for token in self.tokens if token not in self.prompter.ends]
        return self.prompter.text(said, after=self.prompt.lead[-4:])

    def _stop_at(self) -> int | None:
        text = self._written() if self.sampling.stop else ""
        return min((text.index(stop) for stop in self.sampling.stop if stop in text), default=None)

    def _choose(self, logprobs: torch.Tensor) -> int:
        if self.sampling.temperature < COLDEST:
            return int(logprobs.argmax())
        chances = (logprobs / self.sampling.temperature).softmax(-1)
        if self.sampling.top_p < 1:
            ordered, order = chances.sort(descending=True)
            chances[order[1:][ordered.cumsum(0)[:-1] >= self.sampling.top_p]] = 0
        return int(torch.multinomial(chances, 1, generator=self.random))

    def _describe(self, token: int, logprobs: torch.Tensor) -> Json:
        text = self.prompter.token_text(token)
        # Part of a character decodes to U+FFFD, whose bytes are not the token's.
        raw = None if "\ufffd" in text else list(text.encode())
        return {"token": text, "logprob": max(float(logprobs[token]), LOWEST_LOGPROB), "bytes": raw}
