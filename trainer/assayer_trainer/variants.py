"""A request chooses its adapter and noise through the model's name: NAME[@VERSION][+noise:SCALE[+seed:N]]."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .adapters import WEIGHTS, add_saved_adapter
from .events import Emit, InputError
from .loading import Loaded
from .noise import Noise, NoisyWeights

NAME = re.compile(
    r"(?P<name>[^@+]+)(?P<version>@[0-9a-f]+)?"
    r"(\+noise:(?P<scale>(\d+\.?\d*|\.\d+)(e-\d+)?)(\+seed:(?P<seed>-?\d{1,18}))?)?"
)


class UnknownModel(InputError):
    pass


@dataclass(frozen=True)
class Variant:
    # PEFT's name for it.
    adapter: str | None = None
    noise: Noise | None = None


class Variants:
    def __init__(self, model: Loaded, base_name: str, adapters: dict[str, str], emit: Emit) -> None:
        self.noisy = NoisyWeights(model.network)
        self.current: Variant | None = None
        self.adapted: Any = None
        identity = f"{model.revision} {model.network.dtype}".encode()
        # A version changes with the weights, so a client's cache can't answer for an earlier adapter.
        self.versions = {base_name: version_of(identity)}
        self.adapters: dict[str, str] = {}
        for index, (name, folder) in enumerate(adapters.items()):
            self.adapters[name] = f"adapter{index}"
            self.adapted = add_saved_adapter(self.adapted or model.network, folder, f"adapter{index}", emit)
            files = (Path(folder, file).read_bytes() for file in (WEIGHTS, "adapter_config.json"))
            self.versions[name] = version_of(identity, *files)

    def names(self) -> dict[str, str]:
        return {name: name + version for name, version in self.versions.items()}

    def parse(self, text: str) -> Variant:
        found = NAME.fullmatch(text)
        version = found and self.versions.get(found["name"])
        if not found or not version or found["version"] not in (None, version):
            raise UnknownModel(
                f'Unknown model "{text}". This server has {", ".join(self.names().values())}. '
                "For noise, add +noise:SCALE+seed:N to a name."
            )
        scale = float(found["scale"] or 0)
        noise = Noise(scale, int(found["seed"] or 0)) if scale else None
        return Variant(self.adapters.get(found["name"]), noise)

    def select(self, variant: Variant) -> None:
        if variant == self.current:
            return
        self.current = None
        self.noisy.set(variant.noise)
        if self.adapted and variant.adapter:
            self.adapted.base_model.enable_adapter_layers()
            self.adapted.set_adapter(variant.adapter)
        elif self.adapted:
            self.adapted.base_model.disable_adapter_layers()
        self.current = variant


def version_of(*parts: bytes) -> str:
    return "@" + hashlib.sha256(b"".join(parts)).hexdigest()[:8]
