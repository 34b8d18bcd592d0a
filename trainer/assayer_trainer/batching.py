from collections.abc import Callable, Iterable
from typing import TypeVar

import torch

Item = TypeVar("Item")

# On a CPU, one more pass through the weights costs about as much as this many tokens.
WORTH_A_PASS = 100
# Bounds the memory of one pass.
MOST_TOKENS = 4096


def by_length(items: Iterable[Item], length: Callable[[Item], int]) -> list[list[Item]]:
    """Splits items into the groups that cost least, counting each pass and every token of padding."""
    ordered = sorted(items, key=length)
    # For the first n items: the least cost, and where their last group starts.
    best = [(0, 0)]
    for end, longest in enumerate(map(length, ordered), 1):
        first = max(0, end - max(1, MOST_TOKENS // longest))
        best.append(min((best[at][0] + WORTH_A_PASS + (end - at) * longest, at) for at in range(first, end)))
    groups: list[list[Item]] = []
    end = len(ordered)
    while end > 0:
        groups.insert(0, ordered[best[end][1] : end])
        end = best[end][1]
    return groups


def padded(
    rows: list[list[int]], filler: int, device: torch.device, left: bool = False
) -> tuple[torch.Tensor, torch.Tensor]:
    """The rows at one length, and the mask of what is not filler."""
    width = max(map(len, rows))

    def fill(row: list[int], value: int) -> list[int]:
        gap = [value] * (width - len(row))
        return gap + row if left else row + gap

    return (
        torch.tensor([fill(row, filler) for row in rows], device=device),
        torch.tensor([fill([1] * len(row), 0) for row in rows], device=device),
    )
