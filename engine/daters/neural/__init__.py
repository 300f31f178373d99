"""Daters on a transformer: trained with torch, served as ONNX without it."""
