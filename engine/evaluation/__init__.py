"""Measure how good predictions are: pair accuracy, the Φ fit, shrinkage, intervals and blending."""
