"""Models with random weights, small enough to train in a second. As a script, it saves them in a folder."""

import sys
from pathlib import Path

import torch
import transformers
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors

WORDS = ["red", "green", "blue", "sky", "grass", "blood", "say", "the", "colour", "of", "a", "sesame"]
WORDS += ["A", "B"]
SPECIAL = ["<pad>", "</s>", "<unk>", "<user>", "<assistant>", "<system>", "<end>"]
TEMPLATE = (
    "{% for m in messages %}<{{ m.role }}> {{ m.content }}<end>{% endfor %}"
    "{% if add_generation_prompt %}<assistant>{% endif %}"
)
KINDS = ["t5", "llama", "gpt2"]
CONTEXT = 48


def tokenizer_for(kind):
    vocabulary = {token: index for index, token in enumerate([*SPECIAL, *(f"▁{word}" for word in WORDS)])}
    words = Tokenizer(models.WordLevel(vocabulary, unk_token="<unk>"))
    words.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()]
    )
    words.decoder = decoders.Metaspace()
    words.add_special_tokens(SPECIAL)
    if kind == "t5":
        words.post_processor = processors.TemplateProcessing("$A </s>", special_tokens=[("</s>", 1)])
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=words,
        pad_token=None if kind == "gpt2" else "<pad>",
        eos_token="</s>",
        unk_token="<unk>",
        model_max_length=CONTEXT,
        chat_template=TEMPLATE if kind == "llama" else None,
    )


def network_for(kind):
    shared = {"vocab_size": len(SPECIAL) + len(WORDS), "eos_token_id": 1}
    if kind == "t5":
        sizes = {"d_model": 32, "d_kv": 8, "d_ff": 64, "num_layers": 2, "num_heads": 4}
        config = transformers.T5Config(
            **shared, **sizes, feed_forward_proj="gated-gelu", decoder_start_token_id=0
        )
        return transformers.T5ForConditionalGeneration(config)
    shared |= {"bos_token_id": None, "initializer_range": 0.2, "max_position_embeddings": CONTEXT}
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4}
    if kind == "llama":
        return transformers.LlamaForCausalLM(
            transformers.LlamaConfig(**shared, **sizes, intermediate_size=64)
        )
    return transformers.GPT2LMHeadModel(transformers.GPT2Config(**shared, **sizes))


def save(kind, folder):
    torch.manual_seed(0)
    network_for(kind).save_pretrained(folder)
    tokenizer_for(kind).save_pretrained(folder)
    return str(folder)


if __name__ == "__main__":
    for name in KINDS:
        save(name, Path(sys.argv[1], name))
