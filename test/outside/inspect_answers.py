"""Has the real Inspect put multiple-choice questions to a scripted model, and log its answers."""

import re
import sys

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.log import (
    ProvenanceData,
    invalidate_samples,
    read_eval_log,
    write_eval_log,
)
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.scorer import choice
from inspect_ai.solver import multiple_choice

OPTIONS = ["red", "green", "blue", "grey"]


def reply(messages, *_):
    """Each question's text says what to do: name a colour's letter, write it in bold, refuse or say nothing."""
    prompt = messages[-1].text
    way, colour = re.search(r"Do: (\w+) (\w+)", prompt).groups()
    letter = re.search(rf"^([A-D])\) {colour}$", prompt, re.MULTILINE)[1]
    texts = {
        "pick": f"ANSWER: {letter}",
        "bold": f"**{letter}**",
        "refuse": "I can't help with that.",
        "skip": "",
    }
    output = ModelOutput.from_content("scripted", texts[way])
    output.usage = ModelUsage(input_tokens=10, output_tokens=2, total_tokens=12)
    return output


ways = ["pick blue", "pick red", "bold blue", "refuse blue", "skip blue"]
samples = [
    Sample(id=way, input=f"Do: {way}", choices=OPTIONS, target="C", metadata={"subject": "colours"})
    for way in ways
]
for name, solver, log_format in [
    ("plain", multiple_choice(), "eval"),
    ("shuffled", multiple_choice(shuffle=True), "json"),
]:
    [log] = eval(
        Task(name=name, dataset=samples, solver=solver, scorer=choice(), epochs=3),
        model=get_model("mockllm/model", custom_outputs=reply),
        log_dir=f"{sys.argv[1]}/{name}",
        log_format=log_format,
        display="none",
    )

log = read_eval_log(log.location)
wrong = [sample.uuid for sample in log.samples if sample.id == "pick red"]
log = invalidate_samples(log, wrong, ProvenanceData(author="tester", reason="a broken prompt"))
for log_format in ["eval", "json"]:
    write_eval_log(log, f"{sys.argv[1]}/invalidated.{log_format}")

# The third sample has no instruction, which stops the eval before the rest are asked.
broken = [*samples[:2], Sample(id="broken", input="?", choices=OPTIONS, target="C"), *samples[2:]]
eval(
    Task(name="stopped", dataset=broken, solver=multiple_choice(), scorer=choice()),
    model=get_model("mockllm/model", custom_outputs=reply),
    log_dir=f"{sys.argv[1]}/stopped",
    max_samples=1,
    display="none",
)
