import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import try_to_load_from_cache
from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer
from transformers.activations import NewGELUActivation

from .events import Emit, InputError, Json, first_line
from .prompts import Prompter

# A tokenizer that knows no limit gives a huge number.
NO_LIMIT = 10**9


@dataclass
class Loaded:
    network: Any
    prompter: Prompter
    # The hub's commit, or a digest of a folder's files.
    revision: str


def load(job: Json, emit: Emit) -> Loaded:
    name = job["model"]
    if job.get("threads"):
        torch.set_num_threads(job["threads"])
    # Gradients near zero are otherwise very slow on a CPU.
    torch.set_flush_denormal(True)
    device = choose_device(job.get("device"))
    halves = device.type == "cuda" and torch.cuda.is_bf16_supported()
    dtype = getattr(torch, job.get("precision") or ("bfloat16" if halves else "float32"))
    if not Path(name).is_dir() and not isinstance(cached_config(name), str):
        emit({"event": "notice", "message": f"Downloading {name} from the Hugging Face hub."})
    try:
        config = AutoConfig.from_pretrained(name, trust_remote_code=False)
        kind: Any = AutoModelForSeq2SeqLM if config.is_encoder_decoder else AutoModelForCausalLM
        network, found = kind.from_pretrained(
            name, dtype=dtype, trust_remote_code=False, use_safetensors=True, output_loading_info=True
        )
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    except MemoryError:
        raise
    except Exception as error:  # Each file's reader has errors of its own.
        raise InputError(f"{name}: {load_failure(error)}") from error
    if found["missing_keys"]:
        # Transformers would fill them with random numbers.
        raise InputError(f"{name}: its files lack weights, such as {min(found['missing_keys'])}")
    if not network.can_generate() or is_masked_model(config):
        raise InputError(f"{name}: this is neither a causal nor an encoder-decoder language model")
    if len(tokenizer) <= len(tokenizer.all_special_ids) + 1:
        raise InputError(f"{name}: it has no tokenizer files")
    fuse_activations(network)
    context = context_length(config, tokenizer, job.get("contextLength"))
    # Also while training: dropout is slow on a CPU, and a short run has no need of it.
    network.to(device).eval()
    return Loaded(network, Prompter(tokenizer, network, context), revision_of(name))


def is_masked_model(config: Any) -> bool:
    return not config.is_encoder_decoder and any("MaskedLM" in name for name in config.architectures or [])


def load_failure(error: Exception) -> str:
    said = str(error)
    if "trust_remote_code" in said:
        return "this model needs code of its own, which the trainer never runs"
    if "model.safetensors" in said:
        return "this model has no safetensors weights. Other formats can hold code, and are not read."
    return f"can't load it as a model's folder or a name on the Hugging Face hub: {first_line(error)}"


def choose_device(wanted: str | None) -> torch.device:
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if wanted and not present[wanted]:
        raise InputError(f"--device: PyTorch finds no {wanted} device on this machine")
    return torch.device(wanted or ("cuda" if present["cuda"] else "cpu"))


def context_length(config: Any, tokenizer: Any, wanted: int | None) -> int:
    positions: int | None = getattr(config.get_text_config(), "max_position_embeddings", None)
    if wanted and positions and wanted > positions:
        raise InputError(f"--context-length: the model has only {positions} positions")
    return wanted or positions or min(int(tokenizer.model_max_length), NO_LIMIT)


def fuse_activations(network: torch.nn.Module) -> None:
    """The same function, in one pass over memory where Transformers makes eight."""
    for name, module in list(network.named_modules()):
        if isinstance(module, NewGELUActivation):
            network.set_submodule(name, torch.nn.GELU(approximate="tanh"))


def cached_config(name: str) -> object:
    try:
        return try_to_load_from_cache(name, "config.json")
    except ValueError:
        return None


def revision_of(name: str) -> str:
    if not Path(name).is_dir():
        return Path(str(cached_config(name))).parent.name
    files = [(file.name, file.stat()) for file in sorted(Path(name).iterdir()) if file.is_file()]
    listing = [(file, stat.st_size, stat.st_mtime_ns) for file, stat in files]
    return hashlib.sha256(repr(listing).encode()).hexdigest()
