from collections.abc import Iterator
from typing import Any

import torch
from transformers import GenerationConfig, LogitsProcessorList, StoppingCriteriaList

from .batching import by_length, padded
from .loading import Loaded
from .reply import Reply


def passes(replies: list[Reply]) -> Iterator[list[Reply]]:
    """The groups that can be written together."""
    alike: dict[tuple[int, int], list[Reply]] = {}
    for reply in replies:
        # Padding can't go in front of a decoder's start. And every row runs as long as the longest
        # reply, which must not take a long prompt past the model's last position.
        lead = len(reply.prompt.lead) if reply.prompt.source else 0
        alike.setdefault((lead, reply.room), []).append(reply)
    for group in alike.values():
        yield from by_length(group, lambda reply: len(reply.prompt))


def write(model: Loaded, replies: list[Reply]) -> None:
    """Transformers keeps the cache and the positions, and each reply chooses its own tokens."""
    network, pad, device = model.network, model.prompter.pad, model.network.device
    leads, mask = padded([reply.prompt.lead for reply in replies], pad, device, left=True)
    inputs = {"input_ids": leads, "attention_mask": mask}
    if model.prompter.has_encoder:
        source, mask = padded([reply.prompt.source for reply in replies], pad, device)
        inputs = {"input_ids": source, "attention_mask": mask, "decoder_input_ids": leads}

    def choose(_: torch.Tensor, logits: torch.Tensor) -> torch.Tensor:
        forced = torch.full_like(logits, -torch.inf)
        for row, reply in enumerate(replies):
            forced[row, pad if reply.finish_reason else reply.extend(logits[row])] = 0
        return forced

    def finished(*_: Any, **__: Any) -> torch.Tensor:
        return torch.tensor([reply.finish_reason is not None for reply in replies], device=device)

    # The model's own settings may hold penalties, which would change the log-probabilities.
    network.generation_config = GenerationConfig(  # type: ignore[no-untyped-call]
        do_sample=False, use_cache=True, pad_token_id=pad, decoder_start_token_id=model.prompter.start
    )
    with torch.no_grad():
        network.generate(
            **inputs,
            max_new_tokens=max(reply.room for reply in replies),
            logits_processor=LogitsProcessorList([choose]),
            stopping_criteria=StoppingCriteriaList([finished]),
        )
