"""What the benchmark does with a folder of logs through Inspect's library: score, search or copy."""

import json
import re
import sys
from pathlib import Path
from uuid import uuid4

from inspect_ai.log import read_eval_log, read_eval_log_sample_summaries, write_eval_log


def score(logs: list[Path]) -> None:
    samples = [sample for log in logs for sample in read_eval_log_sample_summaries(str(log))]
    values = [each.value for sample in samples for each in (sample.scores or {}).values()]
    print(json.dumps({"score": values.count("C")}))


def search(logs: list[Path], pattern: str) -> None:
    expression = re.compile(pattern, re.IGNORECASE)
    found = [
        any(message.role == "assistant" and expression.search(message.text) for message in sample.messages)
        for log in logs
        for sample in read_eval_log(log).samples or []
    ]
    print(json.dumps({"scanned": len(found), "score": sum(found)}))


def copy(source: Path, folder: Path, copies: int) -> None:
    """With new ids, so that no reader takes one for a retry of another."""
    log = read_eval_log(source)
    for index in range(copies):
        log.eval.eval_id, log.eval.run_id, log.eval.task_id = (uuid4().hex for _ in range(3))
        for sample in log.samples or []:
            sample.uuid = uuid4().hex
        write_eval_log(log, folder / f"{source.stem}-{index}.eval")


def main() -> None:
    action, folder, *rest = sys.argv[1:]
    logs = sorted(Path(folder).glob("*.eval"))
    if action == "score":
        score(logs)
    elif action == "search":
        search(logs, rest[0])
    else:
        copy(logs[0], Path(rest[0]), int(rest[1]))


if __name__ == "__main__":
    main()
