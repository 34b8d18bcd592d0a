"""Has Inspect write logs into a folder, and saves what its own reader finds in them as read.out."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import anyio
from inspect_ai import Task, eval, eval_set
from inspect_ai.agent import react
from inspect_ai.dataset import Sample
from inspect_ai.log import read_eval_log, write_eval_log
from inspect_ai.log._recorders.chunked.convert import convert_eval_logs_to_chunked
from inspect_ai.model import ContentReasoning, ModelOutput, ModelUsage, get_model
from inspect_ai.scorer import Score, includes, mean, scorer, value_to_float
from inspect_ai.tool import ToolError, tool

LONG = "A sentence that is long enough to be stored as an attachment. " * 5
failures = {"flaky": 1}


@tool
def lookup():
    async def execute(key: str):
        """Looks a key up.

        Args:
            key: The key.
        """
        if key == "missing":
            raise ToolError("no such key")
        if key == "kill":
            await anyio.sleep(2)  # for the finished samples to reach the disk
            os.kill(os.getpid(), signal.SIGKILL)
        if key == "crash":
            raise RuntimeError("the sandbox broke")
        if failures.get(key):
            failures[key] -= 1
            raise RuntimeError("a passing fault")
        return LONG

    return execute


def call(name, content="", **arguments):
    output = ModelOutput.for_tool_call("mockllm/model", name, arguments)
    output.message.content = content
    return output


def say(text, stop="stop"):
    return ModelOutput.from_content("mockllm/model", text, stop_reason=stop)


def script(name):
    thought = [ContentReasoning(reasoning="I think that it is 42. " + LONG)]
    look = lambda key: call("lookup", "Looking.", key=key)
    submit = lambda answer, content="": call("submit", content, answer=answer)
    return {
        "solves": [look("a"), submit(LONG + "42", thought)],
        "second-try": [submit("7", "Here it is."), say("Let me think."), submit("42")],
        "tool-faults": [look("missing"), call("lookup", wrong=1), submit("7"), submit("8")],
        "loops": [look("a")],
        "crashes": [look("crash")],
        "filtered": [say("", "content_filter")],
        "overflows": [say("", "model_length")],
        "flaky": [look("flaky"), submit("42")],
        "killed": [look("kill")],
    }[name]


def reply(messages, tools, tool_choice, config):
    if tools:
        steps = script(next(message.text for message in messages if message.role == "user"))
        output = steps[min(sum(message.role == "assistant" for message in messages), len(steps) - 1)]
    else:
        output = say("The grader's words.")
    output.usage = ModelUsage(input_tokens=10, output_tokens=5, input_tokens_cache_read=20, total_tokens=35)
    return output


@scorer(metrics={"*": [mean()]})
def graded():
    async def score(state, target):
        await get_model().generate("Grade this.")
        return Score(value={"style": 0.25, "tone": float("nan")})

    return score


def task(*names, **options):
    samples = [Sample(id=name, input=name, target="42", metadata={"kind": {"of": name}}) for name in names]
    agent = react(tools=[lookup()], attempts=2, on_continue="Carry on, then call {submit}().")
    return Task(
        name="lookups", dataset=samples, solver=agent, message_limit=12, **{"scorer": includes(), **options}
    )


def describe(path):
    log = read_eval_log(path, resolve_attachments=True)
    samples = []
    for sample in log.samples or []:
        scoring = next(
            (i for i, e in enumerate(sample.events) if e.event == "span_begin" and e.type == "scorers"), None
        )
        replies = [e for e in sample.events[:scoring] if e.event == "model" and e.tools]
        score = (sample.scores or {}).get("includes")
        samples.append(
            {
                "sample": sample.id,
                "epoch": sample.epoch,
                "score": score and value_to_float()(score.value),
                "error": bool(sample.error),
                "limit": bool(sample.limit),
                "turns": sum(message.role == "assistant" for message in sample.messages),
                "replies": len(replies),
                "calls": [
                    [c.function, c.arguments] for e in replies for c in e.output.message.tool_calls or []
                ],
            }
        )
    return {"status": log.status, "samples": samples}


folder = Path(sys.argv[1])
common = {"model": get_model("mockllm/model", custom_outputs=reply), "display": "none", "temperature": 0.5}

if sys.argv[2:] == ["killed"]:
    eval(
        task("solves", "second-try", "killed"),
        log_dir=str(folder / "killed"),
        max_samples=1,
        log_buffer=1,
        **common,
    )
else:
    assert (
        subprocess.run([sys.executable, __file__, folder, "killed"], check=False).returncode
        == -signal.SIGKILL
    )
    names = ["solves", "second-try", "tool-faults", "loops", "crashes", "filtered", "overflows"]
    whole = task(*names, epochs=2, fail_on_error=False, scorer=[includes(), graded()])
    [log] = eval(whole, log_dir=str(folder / "eval"), **common)
    write_eval_log(read_eval_log(log.location), str(folder / "json" / "log.json"))
    retries = {"retry_attempts": 2, "retry_wait": 1, "retry_cleanup": False, "max_samples": 1}
    eval_set(task("solves", "flaky"), log_dir=str(folder / "retried"), **retries, **common)
    logs = [*folder.glob("*/*.eval"), folder / "json" / "log.json"]
    (folder / "read.out").write_text(json.dumps({str(path): describe(str(path)) for path in logs}))
    convert_eval_logs_to_chunked(
        log.location, str(folder / "chunked"), chunk_size=3, attachments_chunk_bytes=500
    )
