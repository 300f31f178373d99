"""The daters on a transformer are trained with torch, and served as ONNX without it."""

import os

# onnxruntime reports to Microsoft from the moment that it is imported, which only this folder does.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
