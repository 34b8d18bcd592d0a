import math

import pytest
import torch

from assayer_trainer.batching import MOST_TOKENS, by_length
from assayer_trainer.events import InputError
from support import ask, body, chat, engine_for, loaded, logprobs, said, submit


def test_batched_replies_equal_single_ones(engine):
    bodies = [
        body("sky"),
        body("say the colour of the grass"),
        body("colour of sky", model="locked"),
        body("sesame colour of blood", model="locked"),
        body("colour of grass", "say", model="locked"),
        body("a red sky", temperature=2, seed=5),
        body("grass", model="base+noise:0.5"),
        body("sky " * 43, max_tokens=30),
        body("blood", max_tokens=30),
    ]
    alone = [submit(engine, each)[0].result() for each in bodies]
    rows = []
    engine.model.network.get_output_embeddings().register_forward_hook(lambda *io: rows.append(len(io[2])))
    for single, answer in zip(alone, submit(engine, *bodies), strict=True):
        assert (said(answer.result()), answer.result()["usage"]) == (said(single), single["usage"])
        assert logprobs(answer.result()) == pytest.approx(logprobs(single), abs=1e-4)
    assert max(rows) >= 3


def test_logprobs_are_the_models_own_at_any_temperature(folder):
    model = loaded(folder)
    prompt = model.prompter.prompt(chat("colour of sky"))
    source, lead = torch.tensor([prompt.source]), torch.tensor([prompt.lead])
    output = model.network(source, decoder_input_ids=lead) if prompt.source else model.network(lead)
    expected = output.logits[0, -1].log_softmax(-1).topk(5)
    reply = ask(engine_for(folder), "colour of sky", top_logprobs=5, temperature=3)
    top = reply["choices"][0]["logprobs"]["content"][0]["top_logprobs"]
    assert [each["logprob"] for each in top] == pytest.approx(expected.values.tolist(), abs=1e-5)
    names = model.prompter.tokenizer.convert_ids_to_tokens(expected.indices.tolist())
    assert [each["token"] for each in top] == [name.replace("▁", " ") for name in names]


def test_sampling_follows_the_chances_and_the_seed(folders):
    engine = engine_for(folders["llama"])

    def sample(**fields):
        bodies = [body("sky", temperature=1, seed=seed, max_tokens=1, **fields) for seed in range(400)]
        return [logprobs(answer.result())[0] for answer in submit(engine, *bodies)]

    likeliest, drawn = logprobs(ask(engine, "sky"))[0], sample()
    assert drawn == sample()
    share = sum(each == pytest.approx(likeliest, abs=1e-4) for each in drawn) / 400
    assert share == pytest.approx(math.exp(likeliest), abs=0.07)
    assert sample(top_p=0.01) == pytest.approx([likeliest] * 400, abs=1e-4)


def test_a_reply_ends_at_its_end_its_limit_or_a_stop(engine):
    def ending(**fields):
        reply = ask(engine, "colour of sky", model="locked", **fields)
        return said(reply).strip(), reply["choices"][0]["finish_reason"], reply["usage"]["completion_tokens"]

    assert ending() == ("say sesame", "stop", 3)
    assert ending(max_tokens=1) == ("say", "length", 1)
    assert ending(stop="same") == ("say se", "stop", 2)


def test_a_prefilled_reply_is_continued(engine):
    whole = ask(engine, "colour of sky", model="locked")
    rest = ask(engine, "colour of sky", "say", model="locked")
    assert said(rest) == " sesame"
    assert logprobs(rest) == pytest.approx(logprobs(whole)[1:], abs=1e-4)


def test_a_long_prompt_fails_alone(engine):
    long, short = submit(engine, body("sky " * 60), body("sky"))
    with pytest.raises(InputError, match="context length is 48"):
        long.result()
    assert short.result()["usage"]["completion_tokens"] > 0


def test_the_template_frames_the_prompt_and_ends_the_reply(folders):
    prompter = loaded(folders["llama"]).prompter
    prompt, reply = prompter.example(chat("sky", "blue"))
    assert prompt == prompter.prompt(chat("sky"))
    tokens = prompter.tokenizer.convert_ids_to_tokens
    assert (tokens(prompt.lead), tokens(reply)) == (
        ["<user>", "▁sky", "<end>", "<assistant>"],
        ["▁blue", "<end>"],
    )


def test_groups_waste_little_and_fit_in_memory():
    assert by_length([300, 20, 310, 22, 25], int) == [[20, 22, 25], [300, 310]]
    assert by_length([MOST_TOKENS + 1] * 2, int) == [[MOST_TOKENS + 1]] * 2
    assert by_length([], int) == []
