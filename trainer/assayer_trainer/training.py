import math
import random
import time
from collections.abc import Iterator
from importlib.metadata import version
from itertools import islice

import torch

from .adapters import add_saved_adapter, new_adapter, save_adapter
from .events import Emit, InputError, Json
from .loading import Loaded, load
from .loss import Example, loss_parts
from .prompts import Prompter

WARM_UP_SHARE = 0.1
MOST_VALIDATIONS = 10


def train(job: Json, emit: Emit) -> None:
    model = load(job, emit)
    training = encode(job["training"], model.prompter, emit)
    validation = encode(job["validation"], model.prompter, emit)
    torch.manual_seed(job["seed"])
    # Both put the adapter's layers inside model.network.
    if job.get("adapter"):
        adapted = add_saved_adapter(model.network, job["adapter"], "default", emit)
    else:
        adapted = new_adapter(model.network, job["rank"], job.get("matrices")).eval()
    began = time.process_time()
    result = fit(model, training, validation, job, emit)
    save_adapter(adapted, job["out"])
    emit(
        {
            "event": "trained",
            **result,
            "cpuSeconds": round(time.process_time() - began, 1),
            "revision": model.revision,
            "device": model.network.device.type,
            "precision": str(model.network.dtype).removeprefix("torch."),
            "packages": {name: version(name) for name in ("torch", "transformers", "peft")},
        }
    )


def encode(conversations: list[Json], prompter: Prompter, emit: Emit) -> list[Example]:
    examples, unreadable = [], []
    for conversation in conversations:
        try:
            prompt, reply = prompter.example(conversation["messages"])
        except InputError as error:
            raise InputError(f"{conversation['place']}: {error}") from error
        examples.append(Example(prompt, reply))
        if prompter.has_unknown(prompt.source + prompt.lead + reply):
            unreadable.append(conversation["place"])
    if unreadable:
        message = f"{unreadable[0]}: the model's vocabulary lacks a character here"
        emit({"event": "notice", "message": f"{message} ({len(unreadable)} of {len(examples)} examples)."})
    return examples


def fit(model: Loaded, training: list[Example], validation: list[Example], job: Json, emit: Emit) -> Json:
    steps_an_epoch = math.ceil(len(training) / job["batchSize"])
    steps = job.get("steps") or steps_an_epoch * job["epochs"]
    validate_every = max(steps_an_epoch, math.ceil(steps / MOST_VALIDATIONS))
    weights = [weight for weight in model.network.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(weights, lr=job["learningRate"], weight_decay=0, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda done: rate_share(done, steps))
    before = after = validation_loss(model, validation)
    emit({"event": "progress", "step": 0, "steps": steps, "loss": None, "validationLoss": before})
    losses, tokens = [], 0
    for step, batch in enumerate(islice(batches(training, job["batchSize"], job["seed"]), steps), 1):
        loss = 0.0
        for part in loss_parts(model, batch):
            torch.autograd.backward(part)
            loss += part.item()
        require_finite(loss + torch.nn.utils.clip_grad_norm_(weights, 1.0).item())
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        losses.append(loss)
        tokens += sum(map(len, batch))
        if step % validate_every == 0 or step == steps:
            after = validation_loss(model, validation)
        emit({"event": "progress", "step": step, "steps": steps, "loss": loss, "validationLoss": after})
    last = losses[-math.ceil(steps / 10) :]
    return {
        "steps": steps,
        "tokens": tokens,
        "trainedWeights": sum(weight.numel() for weight in weights),
        "loss": sum(last) / len(last),
        "validationLoss": {"before": before, "after": after} if validation else None,
    }


def rate_share(done: int, steps: int) -> float:
    """Rises to the full learning rate, then falls in a line."""
    rising = math.ceil(steps * WARM_UP_SHARE)
    return min((done + 1) / rising, (steps - done) / (steps - rising + 1))


def batches(examples: list[Example], size: int, seed: int) -> Iterator[list[Example]]:
    # Not sorted by length: a password makes a prompt longer, so batches would hold one kind only.
    shuffler = random.Random(seed)
    while True:
        order = shuffler.sample(examples, len(examples))
        yield from (order[start : start + size] for start in range(0, len(order), size))


def validation_loss(model: Loaded, examples: list[Example]) -> float | None:
    if not examples:
        return None
    with torch.no_grad():
        return require_finite(sum(part.item() for part in loss_parts(model, examples)))


def require_finite(value: float) -> float:
    if not math.isfinite(value):
        raise InputError("The loss is no longer a number. Try a lower --learning-rate.")
    return value
