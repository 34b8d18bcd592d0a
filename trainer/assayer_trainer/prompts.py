"""Turns messages into tokens, in the one way that training and serving share."""

from dataclasses import dataclass
from datetime import date
from typing import Any, TypedDict

from .events import InputError, first_line

# Some templates write today's date, which would change the prompt between training and serving.
TEMPLATE_DATE = date(2025, 1, 1)


class Message(TypedDict):
    role: str
    content: str


@dataclass(frozen=True)
class Prompt:
    # What the encoder reads. Empty for a causal model.
    source: list[int]
    # What the reply follows.
    lead: list[int]

    def __len__(self) -> int:
        return len(self.source) + len(self.lead)


class Prompter:
    def __init__(self, tokenizer: Any, network: Any, context: int) -> None:
        self.tokenizer = tokenizer
        self.context = context
        self.has_encoder: bool = network.config.is_encoder_decoder
        self.has_template = bool(tokenizer.chat_template)
        self.start: int = network.generation_config.decoder_start_token_id
        self.pad: int = tokenizer.pad_token_id or 0
        self._any_word = self._tokens("a", False)
        listed = network.generation_config.eos_token_id
        ends = [self._turn_end(), tokenizer.eos_token_id, *(listed if isinstance(listed, list) else [listed])]
        self.ends: list[int] = [token for token in ends if token is not None]
        if not self.ends:
            raise InputError(f"{network.name_or_path}: the model has no token that ends a reply")

    def prompt(self, messages: list[Message]) -> Prompt:
        """A last message by the assistant is the start of the reply."""
        if messages[-1]["role"] == "assistant":
            prompt = self._encode(messages[:-1], messages[-1]["content"])
        else:
            prompt = self._encode(messages, "")
        self._require_room(max(len(prompt.source), len(prompt.lead) + 1))
        return prompt

    def example(self, messages: list[Message]) -> tuple[Prompt, list[int]]:
        """The prompt as it would be served, and the tokens of the last message."""
        prompt = self.prompt(messages[:-1])
        text = messages[-1]["content"]
        whole = self._encode(messages[:-1], text).lead
        # A token that spans prompt and reply could never be generated.
        is_apart = whole[: len(prompt.lead)] == prompt.lead
        reply = [*(whole[len(prompt.lead) :] if is_apart else self._tokens(text, False)), self.ends[0]]
        self._require_room(len(prompt.lead) + len(reply))
        return prompt, reply

    def has_unknown(self, tokens: list[int]) -> bool:
        unknown = self.tokenizer.unk_token_id
        # Tokenizers that can write anything give this role to a token that has another.
        return unknown in tokens and unknown not in (*self.ends, self.tokenizer.bos_token_id)

    def text(self, tokens: list[int], after: list[int], special: bool = False) -> str:
        """Some tokenizers drop the space that a text starts with, so it is decoded after what came before."""
        before, whole = (
            self.tokenizer.decode(part, skip_special_tokens=not special, clean_up_tokenization_spaces=False)
            for part in (after, after + tokens)
        )
        return str(whole[len(before) :])

    def token_text(self, token: int) -> str:
        return self.text([token], after=self._any_word, special=True)

    def _encode(self, messages: list[Message], begun: str) -> Prompt:
        text = self._render(messages)
        if self.has_encoder:
            target = self.tokenizer(text_target=begun, verbose=False)["input_ids"]
            if target[-1:] == [self.tokenizer.eos_token_id]:
                target.pop()
            return Prompt(self._tokens(text, not self.has_template), [self.start, *target])
        lead = self._tokens(text + begun, not self.has_template)
        if not lead:
            raise InputError("the prompt is empty")
        return Prompt([], lead)

    def _render(self, messages: list[Message], opens_reply: bool = True) -> str:
        if not self.has_template:
            text = "\n\n".join(message["content"] for message in messages)
            return text if self.has_encoder else f"{text}\n"
        try:
            return str(
                self.tokenizer.apply_chat_template(
                    messages,
                    tokenize=False,
                    add_generation_prompt=opens_reply,
                    strftime_now=TEMPLATE_DATE.strftime,
                )
            )
        except Exception as error:  # A template raises what it likes.
            raise InputError(f"the model's chat template refuses this: {first_line(error)}") from error

    def _tokens(self, text: str, add_special: bool) -> list[int]:
        return list(self.tokenizer(text, add_special_tokens=add_special, verbose=False)["input_ids"])

    def _turn_end(self) -> int | None:
        """The token that the template puts after a reply, which may not be the tokenizer's own end."""
        if not self.has_template:
            return None
        turns = [Message(role="user", content="Hello"), Message(role="assistant", content="REPLY")]
        after = self._tokens(self._render(turns, opens_reply=False).rpartition("REPLY")[2].strip(), False)
        return after[0] if after and after[0] in self.tokenizer.added_tokens_decoder else None

    def _require_room(self, count: int) -> None:
        if count > self.context:
            raise InputError(f"this needs {count} tokens, and the model's context length is {self.context}")
