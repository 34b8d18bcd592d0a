"""Trains LoRA adapters and serves models for Assayer, which starts it and checks its settings."""

import os

# The libraries read these as they are imported.
os.environ.update(
    HF_HUB_DISABLE_TELEMETRY="1",
    HF_HUB_DISABLE_UPDATE_CHECK="1",
    HF_HUB_DISABLE_PROGRESS_BARS="1",
    # Otherwise Transformers asks the hub to convert a model that has no safetensors.
    DISABLE_SAFETENSORS_CONVERSION="1",
    # Kernels from the hub are remote code.
    USE_HUB_KERNELS="0",
    TOKENIZERS_PARALLELISM="false",
)
os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
