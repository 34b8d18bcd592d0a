import json
import shutil
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file, save_file

from assayer_trainer.adapters import WEIGHTS
from assayer_trainer.events import InputError
from support import engine_for, loaded, trained


@pytest.fixture
def copy(folders, tmp_path):
    return Path(shutil.copytree(folders["llama"], tmp_path / "copy"))


def test_pickled_weights_are_not_read(copy):
    torch.save(load_file(copy / "model.safetensors"), copy / "pytorch_model.bin")
    (copy / "model.safetensors").unlink()
    with pytest.raises(InputError, match="no safetensors weights"):
        loaded(str(copy))


def test_a_models_own_code_is_not_run(copy):
    (copy / "own.py").write_text(f"open({str(copy / 'ran')!r}, 'w')")
    (copy / "config.json").write_text(json.dumps({"model_type": "own", "auto_map": {"AutoConfig": "own.C"}}))
    with pytest.raises(InputError, match="needs code of its own"):
        loaded(str(copy))
    assert not (copy / "ran").exists()


def test_missing_weights_are_not_made_up(copy):
    weights = load_file(copy / "model.safetensors")
    del weights["lm_head.weight"]
    save_file(weights, copy / "model.safetensors")
    with pytest.raises(InputError, match=r"lack weights, such as lm_head\.weight"):
        loaded(str(copy))


def test_a_model_needs_its_tokenizer(folder, tmp_path):
    shutil.copytree(folder, tmp_path / "copy", ignore=shutil.ignore_patterns("tokenizer*"))
    with pytest.raises(InputError, match="tokenizer"):
        loaded(str(tmp_path / "copy"))


def test_only_a_model_without_fixed_positions_takes_a_longer_context(folders):
    assert loaded(folders["t5"], contextLength=100).prompter.context == 100
    with pytest.raises(InputError, match="only 48 positions"):
        loaded(folders["gpt2"], contextLength=100)


def test_an_adapter_must_be_whole_and_fit(folders, tmp_path):
    trained(folders["llama"], tmp_path, steps=1)
    with pytest.raises(InputError, match="doesn't fit"):
        engine_for(folders["t5"], other=tmp_path)
    weights = load_file(tmp_path / WEIGHTS)
    save_file(dict(list(weights.items())[1:]), tmp_path / WEIGHTS)
    with pytest.raises(InputError, match="doesn't fit"):
        engine_for(folders["llama"], partial=tmp_path)
    (tmp_path / WEIGHTS).write_bytes(b"cut short")
    with pytest.raises(InputError, match="can't read the adapter"):
        engine_for(folders["llama"], broken=tmp_path)
