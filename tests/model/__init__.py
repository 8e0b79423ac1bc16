"""The tests of models, and their helpers."""
