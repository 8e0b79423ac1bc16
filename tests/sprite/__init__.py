"""The tests of sprites, and their helpers."""
