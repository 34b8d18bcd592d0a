"""LoRA adapters, in PEFT's folder format."""

from pathlib import Path
from typing import Any

from peft import LoraConfig, PeftModel, get_peft_model_state_dict, set_peft_model_state_dict
from safetensors import SafetensorError
from safetensors.torch import load_file, save

from .events import Emit, InputError, first_line

WEIGHTS = "adapter_model.safetensors"


def new_adapter(network: Any, rank: int, matrices: list[str] | None) -> PeftModel:
    config = LoraConfig(
        r=rank,
        lora_alpha=2 * rank,
        target_modules=matrices or "all-linear",
        task_type="SEQ_2_SEQ_LM" if network.config.is_encoder_decoder else "CAUSAL_LM",
        base_model_name_or_path=network.name_or_path,
    )
    known = [name for name, module in network.named_modules() if is_matrix(module)]
    for wanted in matrices or []:
        if not any(f".{name}".endswith(f".{wanted}") for name in known):
            endings = ", ".join(sorted({name.rpartition(".")[2] for name in known}))
            raise InputError(f'--matrix: the model has no matrix "{wanted}". It has {endings}.')
    return PeftModel(network, config)


def is_matrix(module: Any) -> bool:
    # GPT-2 calls its linear layers Conv1D.
    return type(module).__name__ in ("Linear", "Conv1D")


def add_saved_adapter(network: Any, folder: str, name: str, emit: Emit) -> PeftModel:
    """Takes a plain network, or one that already has adapters."""
    try:
        config: Any = LoraConfig.from_pretrained(folder)
        weights = load_file(Path(folder, WEIGHTS))
    except (OSError, ValueError, TypeError, KeyError, SafetensorError) as error:
        raise InputError(f"{folder}: can't read the adapter: {first_line(error)}") from error
    # The other kinds change the model's own weights, which every adapter shares.
    is_plain = isinstance(config, LoraConfig) and config.init_lora_weights in (True, False, "gaussian")
    if not is_plain or config.bias != "none":
        raise InputError(f"{folder}: this is not a plain LoRA adapter")
    made_for, model = config.base_model_name_or_path, network.name_or_path
    misfit = InputError(f"{folder}: this adapter doesn't fit {model}. It was made for {made_for}.")
    config.inference_mode = False
    try:
        if isinstance(network, PeftModel):
            network.add_adapter(name, config)
            adapted = network
        else:
            adapted = PeftModel(network, config, name)
    except ValueError as error:
        raise misfit from error
    # PEFT would leave out the matrices that don't match.
    if shapes(weights) != shapes(weights_of(adapted, name)):
        raise misfit
    set_peft_model_state_dict(adapted, weights, name)
    if made_for and made_for != model:
        emit({"event": "notice", "message": f"{folder} was made for {made_for}, and is used with {model}."})
    return adapted.eval()


def save_adapter(adapted: PeftModel, folder: str) -> None:
    config: Any = adapted.peft_config["default"]
    config.inference_mode = True
    if isinstance(config.target_modules, set):
        config.target_modules = sorted(config.target_modules)
    try:
        # save_file would make it readable by its owner alone.
        Path(folder, WEIGHTS).write_bytes(save(weights_of(adapted, "default"), metadata={"format": "pt"}))
        config.save_pretrained(folder)
    except (OSError, SafetensorError) as error:
        raise InputError(f"{folder}: can't save the adapter: {first_line(error)}") from error


def weights_of(adapted: PeftModel, name: str) -> dict[str, Any]:
    # Left to decide about embeddings, PEFT asks the hub.
    return dict(get_peft_model_state_dict(adapted, adapter_name=name, save_embedding_layers=False))


def shapes(weights: dict[str, Any]) -> dict[str, tuple[int, ...]]:
    return {name: tuple(tensor.shape) for name, tensor in weights.items()}
