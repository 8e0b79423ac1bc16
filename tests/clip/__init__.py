"""Tests of what works on the clips of any format."""
