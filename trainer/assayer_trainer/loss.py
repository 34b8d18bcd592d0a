import inspect
from collections.abc import Iterator
from dataclasses import dataclass

import torch

from .batching import by_length, padded
from .loading import Loaded
from .prompts import Prompt

IGNORED = -100


@dataclass(frozen=True)
class Example:
    prompt: Prompt
    reply: list[int]

    def __len__(self) -> int:
        return len(self.prompt) + len(self.reply)


def loss_parts(model: Loaded, examples: list[Example]) -> Iterator[torch.Tensor]:
    """Parts that add up to the mean loss of the replies' tokens, one for each group of like length."""
    tokens = sum(len(example.reply) for example in examples)
    for group in by_length(examples, len):
        yield summed_loss(model, group) / tokens


def summed_loss(model: Loaded, group: list[Example]) -> torch.Tensor:
    network, pad, device = model.network, model.prompter.pad, model.network.device
    inputs, mask = padded([each.prompt.lead + each.reply[:-1] for each in group], pad, device)
    labels, _ = padded(
        [[IGNORED] * (len(each.prompt.lead) - 1) + each.reply for each in group], IGNORED, device
    )
    if model.prompter.has_encoder:
        source, mask = padded([each.prompt.source for each in group], pad, device)
        logits = network(
            input_ids=source, attention_mask=mask, decoder_input_ids=inputs, use_cache=False
        ).logits
    else:
        # Scoring the whole vocabulary at each token of the prompt would be wasted.
        needed = inputs.shape[1] - min(len(each.prompt.lead) for each in group) + 1
        can_skip = "logits_to_keep" in inspect.signature(network.forward).parameters
        only = {"logits_to_keep": needed} if can_skip else {}
        logits = network(input_ids=inputs, attention_mask=mask, use_cache=False, **only).logits
        labels = labels[:, -logits.shape[1] :]
    counted = labels != IGNORED
    return torch.nn.functional.cross_entropy(logits[counted].float(), labels[counted], reduction="sum")
