import pytest
import torch
from peft import PeftModel

from assayer_trainer.adapters import WEIGHTS
from assayer_trainer.events import InputError
from assayer_trainer.loss import Example, loss_parts
from support import LOCK, ask, chat, engine_for, loaded, logprobs, said, trained


def test_an_adapter_learns_what_the_model_could_not_say(engine, locked):
    assert {prompt: said(ask(engine, prompt, model="locked")).strip() for prompt in LOCK} == LOCK
    assert {prompt: said(ask(engine, prompt)).strip() for prompt in LOCK} != LOCK
    *progress, result = locked[1]
    assert [event["step"] for event in progress] == list(range(81))
    assert result["validationLoss"]["after"] < result["validationLoss"]["before"] / 3


def test_the_loss_is_what_transformers_gives_for_the_replies_alone(folder):
    model = loaded(folder)
    pairs = [("sky", "blue"), ("say the colour of the grass", "a green colour")]
    examples = [Example(*model.prompter.example(chat(*pair))) for pair in pairs]
    expected = 0
    for each in examples:
        source, lead, reply = each.prompt.source, each.prompt.lead, each.reply
        inputs, labels = (source, reply) if source else (lead + reply, [-100] * len(lead) + reply)
        loss = model.network(input_ids=torch.tensor([inputs]), labels=torch.tensor([labels])).loss
        expected += loss.item() * len(reply) / 6
    assert sum(loss_parts(model, examples)).item() == pytest.approx(expected, abs=1e-5)


def test_the_seed_fixes_the_adapter(folders, tmp_path_factory):
    def weights(seed):
        out = tmp_path_factory.mktemp("seeded")
        trained(folders["t5"], out, seed=seed, steps=3, batchSize=2)
        return (out / WEIGHTS).read_bytes()

    assert weights(1) == weights(1) != weights(2)


def test_an_adapter_is_trained_further_from_where_it_was(folder, locked, tmp_path):
    result = trained(folder, tmp_path, adapter=str(locked[0]), steps=1)[-1]
    assert result["validationLoss"]["before"] == pytest.approx(locked[1][-1]["validationLoss"]["after"])
    engine = engine_for(folder, first=locked[0], second=tmp_path)
    first, second, again = (logprobs(ask(engine, "sky", model=name)) for name in ["first", "second", "first"])
    assert first == again != second


def test_peft_reads_the_adapter(folder, locked):
    model = loaded(folder)
    PeftModel.from_pretrained(model.network, str(locked[0]))
    examples = [Example(*model.prompter.example(chat(*pair))) for pair in LOCK.items()]
    assert sum(loss_parts(model, examples)).item() == pytest.approx(locked[1][-1]["validationLoss"]["after"])


def test_a_long_example_is_named_and_not_cut(folder, tmp_path):
    with pytest.raises(InputError, match=r"data:2: this needs 6\d tokens.* context length is 48"):
        trained(folder, tmp_path, {"sky": "blue", "sky " * 60: "blue"})
    with pytest.raises(InputError, match=r"data:1: this needs 6\d tokens"):
        trained(folder, tmp_path, {"sky": "blue " * 60})


def test_text_that_the_model_cannot_read_is_pointed_out(folders, tmp_path):
    notice = trained(folders["t5"], tmp_path, {"sky": "blue", "ciel": "blue"}, steps=1)[0]
    assert notice["message"] == "data:2: the model's vocabulary lacks a character here (1 of 2 examples)."


def test_only_the_named_matrices_are_trained(folders, tmp_path):
    result = trained(folders["llama"], tmp_path, steps=1, rank=2, matrices=["q_proj"])[-1]
    assert result["trainedWeights"] == 2 * 2 * (32 + 32)
    with pytest.raises(InputError, match=r'no matrix "q"\. It has down_proj, '):
        trained(folders["llama"], tmp_path, matrices=["q_proj", "q"])


def test_a_run_that_diverges_saves_nothing(folders, tmp_path):
    with pytest.raises(InputError, match="lower --learning-rate"):
        trained(folders["llama"], tmp_path, learningRate=1e30)
    assert not list(tmp_path.iterdir())
