"""The encoder's torch network is built from a backbone, and exported as int8 ONNX."""

import logging
import warnings
from numbers import Integral
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
import transformers
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Tokenizer
from torch import Tensor, nn

from ...errors import WhichNewerError
from .tokens import SHAPE_STEP, SHAPES

CLASSES = 26


class Network(nn.Module):
    """The network turns tokens into a date.

    Its head works in standard units: (date - centre) / spread.
    """

    centre: Tensor
    spread: Tensor

    def __init__(self, backbone: transformers.PreTrainedModel) -> None:
        super().__init__()
        self.backbone = backbone
        self.head = nn.Linear(backbone.config.hidden_size, 1)
        self.classes = nn.Linear(backbone.config.hidden_size, CLASSES)
        width = backbone.get_input_embeddings().get_parameter("weight").shape[1]
        self.shapes = nn.Embedding(SHAPES, width)
        nn.init.zeros_(self.shapes.weight)
        self.register_buffer("centre", torch.tensor(0.0))
        self.register_buffer("spread", torch.tensor(1.0))

    def forward(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """Give the date of one unpadded text, in the targets' own units, and the text's vector."""
        vector = self.vectors(tokens).mean(1)
        return self.head(vector)[:, 0] * self.spread + self.centre, vector

    def vectors(self, tokens: Tensor, mask: Tensor | None = None) -> Tensor:
        pieces = self.backbone.get_input_embeddings()(tokens % SHAPE_STEP)
        embedded = pieces + self.shapes(tokens // SHAPE_STEP)
        return self.backbone(inputs_embeds=embedded, attention_mask=mask).last_hidden_state


def from_backbone(
    name: str, max_tokens: int, seed: int, layers: int | None = None
) -> tuple[Network, Tokenizer]:
    """Build a network on a backbone. With `layers`, it keeps only that many of the first."""
    if layers is not None and (not isinstance(layers, Integral) or layers < 1):
        raise WhichNewerError("The setting layers is a whole number of 1 or more.")
    torch.manual_seed(seed)
    backbone, tokenizer = pretrained(transformers.AutoModel, name, max_tokens)
    if layers and layers < backbone.config.num_hidden_layers:
        cut = {"num_hidden_layers": int(layers)}
        backbone, _ = pretrained(transformers.AutoModel, name, max_tokens, **cut)
    return Network(backbone), tokenizer.backend_tokenizer


def pretrained(kind: Any, name: str, max_tokens: int, **config: Any) -> tuple[Any, Any]:
    """Load a Hugging Face model, and a tokenizer that cuts a text to what the model can take."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        # With use_kernels, training on CUDA would fetch code from the Hub.
        model = kind.from_pretrained(name, dtype=torch.float32, use_kernels=False, **config)
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    except (OSError, ValueError) as error:
        raise WhichNewerError(
            f"'{name}' is neither a model folder nor a model that could be downloaded: "
            f"{str(error).splitlines()[0]}"
        ) from error
    room = getattr(model.config, "max_position_embeddings", max_tokens + 2) - 2  # RoBERTa skips 2
    tokenizer.backend_tokenizer.no_padding()
    tokenizer.backend_tokenizer.enable_truncation(min(max_tokens, room))
    return model, tokenizer


def to_int8_onnx(network: Network, example: list[int]) -> bytes:
    network.backbone.set_attn_implementation("eager")  # the fused one exports to a slower graph
    with TemporaryDirectory() as folder, warnings.catch_warnings():
        full, small = Path(folder, "float.onnx"), Path(folder, "int8.onnx")
        warnings.simplefilter("ignore")  # exporter and quantiser chatter about their own insides
        logging.disable(logging.WARNING)
        try:
            program = torch.onnx.export(
                network.eval(),
                (torch.tensor([example]),),
                input_names=["tokens"],
                output_names=["date", "vector"],
                dynamic_shapes=({1: torch.export.Dim.DYNAMIC},),
                verbose=False,
            )
            assert program is not None
            for node in program.model.graph.all_nodes():
                node.metadata_props.clear()  # stack traces, with the trainer's file paths
            # A weight knows its own shape. The quantiser transposes some, and then stumbles over
            # the second record of the shape that the exporter would write.
            for weight in program.model.graph.initializers.values():
                weight.shape = weight.type = None
            program.save(full, external_data=False)
            # reduce_range: 8-bit weights overflow on x86 processors without VNNI.
            quantize_dynamic(
                full,
                small,
                op_types_to_quantize=["MatMul", "Gather"],
                weight_type=QuantType.QInt8,
                per_channel=True,
                reduce_range=True,
            )
        finally:
            logging.disable(logging.NOTSET)
        return small.read_bytes()
