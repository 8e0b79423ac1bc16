"""Tests of poses. Other areas use its writer of .qua files."""
