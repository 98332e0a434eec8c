"""A pretrained transformer, fine-tuned on overlapping pieces of the known texts (the thesis's Table 5.1)."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin

from whowrote.arrays import Reals
from whowrote.errors import InputError, brief_cause, require_extra
from whowrote.features import Input, as_documents
from whowrote.models.ranker import Ranker
from whowrote.progress import log, stage, track

_WARM_UP = 0.06
"""The share of the steps in which the learning rate rises. It then falls evenly to 0."""


@dataclass(eq=False, repr=False)
class FineTuned(Ranker, ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A text's score is the mean of its pieces' logits. With no `device`, it runs on a GPU where there is one."""

    model: str = "distilbert/distilbert-base-uncased"
    piece_tokens: int = 256
    overlap: float = 0.2
    epochs: int = 3
    learning_rate: float = 4e-05
    batch_size: int = 8
    device: str | None = None
    seed: int = 0

    def fit(self, X: Iterable[Input], y: Any) -> Self:
        for module in ("torch", "transformers"):
            require_extra(module, "finetune", "Fine-tuning")
        import torch

        documents = as_documents(X, parse=False, language="und")
        numbers = self._numbered(y, len(documents))
        with torch.random.fork_rng():
            torch.manual_seed(self.seed)
            self._load()
            pieces = self.pieces(documents)
            try:
                self._train([piece for text in pieces for piece in text], np.repeat(numbers, list(map(len, pieces))))
            except torch.OutOfMemoryError as error:
                raise InputError("The GPU ran out of memory. Lower batch_size, or set device=cpu.") from error
        return self

    def pieces(self, X: Iterable[Input]) -> list[list[list[int]]]:
        """Each text's pieces as token ids, the model's own marks included."""
        room = self.piece_tokens - self.tokenizer_.num_special_tokens_to_add()
        options = {"max_length": self.piece_tokens, "stride": min(round(self.overlap * room), room - 1)}
        return [
            self.tokenizer_(
                [document.text], truncation=True, return_overflowing_tokens=True, split_special_tokens=True, **options
            )["input_ids"]
            for document in as_documents(X, parse=False, language="und")
        ]

    def _load(self) -> None:
        import torch
        from transformers import AutoModelForSequenceClassification, AutoTokenizer, logging

        logging.set_verbosity_error()  # It would warn that the classifier on top is new.
        logging.disable_progress_bar()
        try:
            device = torch.empty(0, device=self.device or torch.accelerator.current_accelerator(True) or "cpu").device
        except (RuntimeError, AssertionError, ImportError) as error:
            raise InputError(f"Torch cannot use the device {self.device}: {brief_cause(error)}. Try cpu.") from error
        log.info(f"Loading {self.model}, to fine-tune it on the {device.type.upper()}.")
        try:
            self.tokenizer_ = AutoTokenizer.from_pretrained(self.model, trust_remote_code=False)
            self.network_ = AutoModelForSequenceClassification.from_pretrained(
                self.model, num_labels=len(self.classes_), ignore_mismatched_sizes=True, trust_remote_code=False
            ).to(device)
        except Exception as error:  # Those of the hub and the files share no base class.
            raise InputError(
                f"The model {self.model} could not be fetched or loaded ({brief_cause(error)}). Check the network, "
                "or set model to an encoder's name on Hugging Face or to its folder."
            ) from error
        longest = min(self.tokenizer_.model_max_length, getattr(self.network_.config, "max_position_embeddings", 8192))
        if self.piece_tokens > longest:
            raise InputError(f"{self.model} reads at most {longest} tokens at once. Lower piece_tokens.")

    def _train(self, pieces: list[list[int]], numbers: Any) -> None:
        import torch
        from transformers import get_linear_schedule_with_warmup

        steps = self.epochs * math.ceil(len(pieces) / self.batch_size)
        labels = torch.as_tensor(numbers, device=self.network_.device)
        optimiser = torch.optim.AdamW(self.network_.parameters(), self.learning_rate, weight_decay=0, fused=True)
        schedule = get_linear_schedule_with_warmup(optimiser, int(_WARM_UP * steps), steps)
        self.network_.train()
        self.losses_: list[float] = []
        with stage("Fine-tuning", steps) as advance:
            for _ in range(self.epochs):
                for chosen in torch.randperm(len(pieces)).split(self.batch_size):
                    loss = torch.nn.functional.cross_entropy(self._logits([pieces[i] for i in chosen]), labels[chosen])
                    loss.backward()
                    torch.nn.utils.clip_grad_norm_(self.network_.parameters(), 1.0)
                    optimiser.step()
                    optimiser.zero_grad()
                    schedule.step()
                    self.losses_.append(loss.item())
                    advance(1)
        self.network_.eval()

    def _logits(self, pieces: Sequence[list[int]]) -> Any:
        batch = self.tokenizer_.pad({"input_ids": list(pieces)}, return_tensors="pt")
        return self.network_(**batch.to(self.network_.device)).logits

    def _scores(self, X: Iterable[Input]) -> Reals:
        import torch

        scores = []
        with torch.inference_mode():
            for pieces in track(self.pieces(X), "Reading texts"):
                starts = range(0, len(pieces), self.batch_size)
                logits = torch.cat([self._logits(pieces[start : start + self.batch_size]) for start in starts])
                scores.append(logits.mean(dim=0).tolist())
        return np.array(scores).reshape(-1, len(self.classes_))
