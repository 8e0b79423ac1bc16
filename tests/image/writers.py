"""Writes BMP, TGA and DDS files around pixels that are already in the format's own form."""
import struct


def bgr(pixels, size):
    return b"".join(bytes([p[2], p[1], p[0], p[3]][:size]) for p in pixels)


def bmp(size, bits, data, colours=(), compression=0):
    start = 54 + 4 * len(colours)
    return (struct.pack("<2sI4xIIiiHHI20x", b"BM", start + len(data), start, 40, *size, 1, bits,
                        compression) + bgr(colours, 4) + data)


def tga(size, bits, data, kind=2, from_top=False):
    return struct.pack("<2xB9xHHBB", kind, *size, bits, 32 * from_top) + data


def dds(size, data, code=b"", flags=4, bits=0, masks=(0,) * 4, caps=0):
    return struct.pack("<4sI4xII56xII4sI4I4xI12x", b"DDS ", 124, size[1], size[0], 32, flags, code,
                       bits, *masks, caps) + data
