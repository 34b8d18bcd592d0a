import pytest
import torch

from assayer_trainer.events import InputError
from assayer_trainer.noise import Noise, NoisyWeights
from assayer_trainer.variants import UnknownModel
from support import ask, engine_for, loaded, logprobs


@pytest.mark.parametrize("precision", ["float32", "bfloat16"])
def test_noise_is_relative_to_each_matrix_and_undone_exactly(folder, precision):
    network = loaded(folder, precision=precision).network
    before = {name: weight.detach().clone() for name, weight in network.named_parameters()}
    noisy = NoisyWeights(network)
    noisy.set(Noise(3, 1))
    noisy.set(Noise(0.2, 1))
    changed = {name: weight - before[name] for name, weight in network.named_parameters()}
    changed = {name: change for name, change in changed.items() if change.any()}
    assert len(changed) == {"t5": 36, "llama": 14, "gpt2": 8}[network.config.model_type]
    for name, change in changed.items():
        assert (change.std() / before[name].std()).item() == pytest.approx(0.2, rel=0.1)
    noisy.set(None)
    assert all(torch.equal(weight, before[name]) for name, weight in network.named_parameters())


def test_a_name_gives_the_same_weights_whatever_came_before(folder, locked, engine):
    names = ["base", "locked", "base+noise:0.3", "base+noise:0.3+seed:1", "locked+noise:0.3+seed:1"]
    first = [tuple(logprobs(ask(engine, "sky", model=name))) for name in names]
    assert len(set(first)) == len(names)
    fresh = engine_for(folder, locked=locked[0])
    for other in (engine, fresh):
        assert [tuple(logprobs(ask(other, "sky", model=name))) for name in reversed(names)] == first[::-1]
    assert tuple(logprobs(ask(engine_for(folder), "sky"))) == first[0]


def test_a_name_that_is_nearly_right_is_refused(engine):
    versioned = engine.variants.names()["locked"]
    assert engine.variants.parse(versioned) == engine.variants.parse("locked+noise:0")
    for name in ["lock", "locked@00000000", "base+noise:-1", "base+noise:nan", "base+seed:1", "base+"]:
        with pytest.raises(UnknownModel, match=versioned):
            engine.variants.parse(name)


def test_the_server_recovers_from_noise_that_breaks_the_model(engine):
    before = ask(engine, "sky")
    with pytest.raises(InputError, match="too much noise"):
        ask(engine, "sky", model="base+noise:1" + "0" * 40)
    assert ask(engine, "sky") == before
