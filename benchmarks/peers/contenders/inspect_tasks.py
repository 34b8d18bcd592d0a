"""The first two jobs as Inspect tasks."""

import json
from pathlib import Path
from typing import Any

from inspect_ai import Task, task
from inspect_ai.dataset import Sample, json_dataset
from inspect_ai.model import ChatMessageSystem, ChatMessageUser
from inspect_ai.scorer import includes, match
from inspect_ai.solver import Generate, Solver, TaskState, generate, solver, use_tools
from inspect_ai.tool import ToolDef, ToolParams
from inspect_ai.util import store


@task
def items(file: str) -> Task:
    return Task(dataset=json_dataset(file), solver=generate(), scorer=match(location="exact"))


def replaying(spec: dict[str, Any], cases: list[dict[str, Any]]) -> ToolDef:
    """A tool that only hands back the next of the results that Assayer's gave."""

    async def execute(**kwargs: Any) -> str:
        case, step = store().get("case"), store().get("step", 0)
        store().set("step", step + 1)
        return str(cases[case]["results"][step])

    parameters = ToolParams.model_validate(spec["parameters"])
    # Inspect refuses a parameter with no description.
    for name, parameter in parameters.properties.items():
        parameter.description = parameter.description or name
    return ToolDef(execute, name=spec["name"], description=spec["description"], parameters=parameters)


@solver
def note_case() -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        state.store.set("case", int(state.sample_id) - 1)
        return state

    return solve


@task
def episodes(file: str) -> Task:
    work = json.loads(Path(file).read_text())
    samples = [
        Sample(
            input=[ChatMessageSystem(content=case["system"]), ChatMessageUser(content=case["task"])],
            target="Thursday",
        )
        for case in work["cases"]
    ]
    tools = [replaying(tool["function"], work["cases"]) for tool in work["tools"]]
    return Task(
        dataset=samples,
        solver=[note_case(), use_tools(tools), generate()],
        scorer=includes(),
    )
