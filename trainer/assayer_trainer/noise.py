import hashlib
from dataclasses import dataclass
from typing import Any

import torch


@dataclass(frozen=True)
class Noise:
    # The noise's standard deviation, as a share of each matrix's own.
    scale: float
    seed: int


class NoisyWeights:
    """Gaussian noise on every matrix but the embeddings. Make it before adding adapters, which get none."""

    def __init__(self, network: Any) -> None:
        tables = [module for module in network.modules() if isinstance(module, torch.nn.Embedding)]
        spared = {id(module.weight) for module in [*tables, network.get_output_embeddings()]}
        self.matrices = {
            name: weight
            for name, weight in network.named_parameters()
            if weight.dim() >= 2 and id(weight) not in spared
        }
        # Subtracting the noise again would leave rounding errors.
        self.originals: dict[str, torch.Tensor] = {}
        self.current: Noise | None = None

    def set(self, noise: Noise | None) -> None:
        if noise == self.current:
            return
        # Equal to no request, in case this fails halfway.
        self.current = Noise(-1, 0)
        for name, weight in self.matrices.items():
            if name not in self.originals:
                self.originals[name] = weight.data.cpu()
            original = self.originals[name]
            weight.data = (with_noise(original, name, noise) if noise else original).to(weight.device)
        self.current = noise


def with_noise(matrix: torch.Tensor, name: str, noise: Noise) -> torch.Tensor:
    # Drawn on the CPU, so that a seed means the same on every device.
    digest = hashlib.sha256(f"{noise.seed} {name}".encode()).digest()
    draws = torch.randn(matrix.shape, generator=torch.Generator().manual_seed(int.from_bytes(digest[:7])))
    exact = matrix.float()
    return draws.mul_(noise.scale * exact.std()).add_(exact).to(matrix.dtype)
