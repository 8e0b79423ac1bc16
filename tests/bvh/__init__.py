"""Tests of BVH files. Other areas use its reference."""
