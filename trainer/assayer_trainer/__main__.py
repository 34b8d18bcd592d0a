"""Reads one job as a line of JSON, writes events as lines of JSON, and ends when its input closes."""

import json
import os
import signal
import sys
import threading

from .events import Emit, InputError, Json, first_line


def take_standard_output() -> Emit:
    """Keeps standard output for events. What a library prints goes to standard error."""
    events = os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(2, 1)

    def emit(event: Json) -> None:
        print(json.dumps(event, allow_nan=False), file=events, flush=True)

    return emit


def end_with_parent() -> None:
    # The pipe closes however the parent ends, even when it is killed.
    while os.read(0, 4096):
        pass
    os._exit(0)


def run(job: Json, emit: Emit) -> None:
    try:
        import torch

        from .server import serve
        from .training import train
    except ImportError as error:
        raise InputError(
            f"{sys.executable} can't load the trainer's packages: {first_line(error)}\n"
            f"Install them with: {sys.executable} -m pip install -r {job['requirements']}"
        ) from error
    threading.Thread(target=end_with_parent, daemon=True).start()
    try:
        {"train": train, "serve": serve}[job["command"]](job, emit)
    except (torch.OutOfMemoryError, MemoryError) as error:
        raise InputError("Out of memory. Try a smaller model, or --precision bfloat16.") from error


def main() -> int:
    # Ctrl-C reaches the parent too, which decides when this ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    emit = take_standard_output()
    try:
        run(json.loads(sys.stdin.buffer.readline()), emit)
    except InputError as error:
        emit({"event": "error", "message": str(error)})
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
