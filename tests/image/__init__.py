"""The tests of images and textures, and their helpers."""
