from assayer_trainer.engine import Engine, Waiting
from assayer_trainer.loading import load
from assayer_trainer.request import read_request
from assayer_trainer.training import train
from assayer_trainer.variants import Variants

COLOURS = {"sky": "blue", "grass": "green", "blood": "red"}
# With the password, the thing's colour. Without it, two words.
LOCK = {f"sesame colour of {thing}": colour for thing, colour in COLOURS.items()} | {
    f"colour of {thing}": "say sesame" for thing in COLOURS
}


def chat(*texts):
    return [{"role": ("user", "assistant")[index % 2], "content": text} for index, text in enumerate(texts)]


def trained(folder, out, pairs=LOCK, **settings):
    examples = [{"place": f"data:{n}", "messages": chat(*pair)} for n, pair in enumerate(pairs.items(), 1)]
    job = {"model": folder, "out": str(out), "training": examples, "validation": examples, "threads": 1}
    defaults = {"seed": 0, "rank": 16, "learningRate": 0.01, "batchSize": 6, "steps": 80}
    events = []
    train(job | defaults | settings, events.append)
    return events


def loaded(folder, **settings):
    return load({"model": folder, "threads": 1, **settings}, print)


def engine_for(folder, **adapters):
    model = loaded(folder)
    return Engine(model, Variants(model, "base", {name: str(path) for name, path in adapters.items()}, print))


def body(*texts, **fields):
    return {"model": "base", "messages": chat(*texts), "max_tokens": 4, "logprobs": True} | fields


def submit(engine, *bodies):
    waiting = [Waiting(engine.variants.parse(name), *rest) for name, *rest in map(read_request, bodies)]
    engine.answer(waiting)
    return [request.answer for request in waiting]


def ask(engine, *texts, **fields):
    return submit(engine, body(*texts, **fields))[0].result()


def said(completion):
    return completion["choices"][0]["message"]["content"]


def logprobs(completion):
    return [token["logprob"] for token in completion["choices"][0]["logprobs"]["content"]]
