"""Image files, read as the one frame of a sheet and written back by `render --cell`."""
import struct
import zlib
from pathlib import Path

import support
from image.writers import bgr, bmp, dds, tga
from sprite.sheets import (BLUE, CLEAR, GREEN, RED, SheetTest, flat, picture, png, png_chunk, sheet)

ART = picture("rgb", "wkr")
ENTRIES = [[0, 1, 2], [2, 2, 0]]


class Decoding(SheetTest):
    def decoded(self, content, width, height):
        self.put("art.img", content)
        return self.canvas(self.put("a.json", sheet(width, height, image="art.img")))

    def test_each_form_of_the_same_pixels(self):
        padded = [bgr(row, 3) + bytes(3) for row in ART]
        for content in [
            png(ART),
            png([[pixel[:3] for pixel in row] for row in ART]),
            bmp((3, 2), 24, padded[1] + padded[0]),
            bmp((3, -2), 24, padded[0] + padded[1]),
            tga((3, 2), 24, bgr(ART[1] + ART[0], 3)),
            tga((3, 2), 32, b"\5" + bgr(ART[0] + ART[1], 4), kind=10, from_top=True),
            dds((3, 2), bgr(ART[0] + ART[1], 4), flags=0x41, bits=32,
                masks=(0xFF0000, 0xFF00, 0xFF, 0xFF000000)),
            dds((3, 2), struct.pack("<6H", 0xF800, 0x7E0, 0x1F, 0xFFFF, 0, 0xF800), flags=0x40,
                bits=16, masks=(0xF800, 0x7E0, 0x1F, 0)),
        ]:
            self.assertEqual(self.decoded(content, 3, 2), ART, content)
        self.assertEqual(self.decoded(png([[(7, 200)]]), 1, 1), [[(7, 7, 7, 200)]])

    def test_palettes_are_kept_in_order(self):
        colours = [RED, GREEN, BLUE]
        for content in [
            png(ENTRIES, colours),
            bmp((3, 2), 8, bytes([2, 2, 0, 0, 0, 1, 2, 0]), colours),
            bmp((3, -2), 4, bytes([0x01, 0x20, 0, 0, 0x22, 0, 0, 0]), colours),
            bmp((3, 2), 8, bytes([2, 2, 0, 0, 0, 3, 0, 1, 2, 0, 0, 1]), colours, compression=1),
            bmp((3, 2), 4, bytes([2, 0x22, 0, 0, 0, 2, 1, 0, 2, 0x12, 0, 1]), colours,
                compression=2),
        ]:
            self.assertEqual(self.decoded(content, 3, 2), picture("rgb", "bbr"), content)
            self.assertIn(r'"\x02\x02\x00"', self.generated("a.json", "--textures", "indexed"))

    def test_compressed_dds(self):
        choices = bytes([0b11100100, 0, 0, 0])
        falling, rising = b"\x00\xf8\x1f\x00" + choices, b"\x1f\x00\x00\xf8" + choices
        thirds = [(255, 0, 0), (0, 0, 255), (170, 0, 85), (85, 0, 170)]
        steps = (0 | 1 << 3 | 2 << 6 | 7 << 9).to_bytes(6, "little")
        for code, block, alphas in [
            (b"DXT1", falling, [255] * 4),
            (b"DXT3", b"\x21\xf8" + bytes(6) + falling, [17, 34, 136, 255]),
            (b"DXT5", bytes([210, 70]) + steps + falling, [210, 70, 190, 90]),
            (b"DXT5", bytes([10, 60]) + steps + falling, [10, 60, 20, 255]),
        ]:
            self.assertEqual(self.decoded(dds((4, 1), block, code), 4, 1),
                             [[(*rgb, alpha) for rgb, alpha in zip(thirds, alphas)]])
        self.assertEqual(self.decoded(dds((4, 1), rising, b"DXT1"), 4, 1),
                         [[BLUE, RED, (127, 0, 127, 255), CLEAR]])

    def test_jpeg(self):
        """The fixture is 16 x 8: a block of (200, 40, 40) and one of (40, 40, 200)."""
        content = (Path(__file__).parent / "fixtures" / "blocks.jpg").read_bytes()
        pixels = self.decoded(content, 16, 8)
        for got, drawn in zip(pixels[4][3] + pixels[4][12], (200, 40, 40, 255, 40, 40, 200, 255)):
            self.assertAlmostEqual(got, drawn, delta=3)
        counts = content.index(b"\xff\xc4") + 5
        overfull = content[:counts] + b"\xff" * 16 + content[counts + 16:]
        for damaged, words in [(content[:-6], "ends before"), (overfull, "Huffman")]:
            self.put("art.img", damaged)
            self.assertIn(words, self.animc("check", "a.json", status=1).err)

    @support.needs_corpus
    def test_real_images(self):
        """The checksums are of the pixels that Pillow 9.4 reads, with 0 wherever alpha is 0."""
        for name, width, height, checksum in [
            ("hgimg3/fontchr.bmp", 256, 128, "8ba91231"),
            ("hgimg3/body_SD.tga", 128, 128, "3b7c1bc7"),
            ("hgimg3/tree.tga", 256, 256, "24c7eb3a"),
            ("moa/my/mybody.dds", 256, 256, "cedba21c"),
            ("moa/my/myface.dds", 256, 256, "60bc1be0"),
            ("moa/poo/face.bmp", 128, 128, "54a6e0ee"),
        ]:
            pixels = self.decoded((support.CORPUS / name).read_bytes(), width, height)
            self.assertEqual(f"{zlib.crc32(flat(pixels)):08x}", checksum, name)

    def test_refusals(self):
        good = png(ART)
        bomb = good[:33] + png_chunk(b"IDAT", zlib.compress(bytes(10**6))) + good[-12:]
        wide = bgr([RED] * 200, 3)
        for content, code, words in [
            (b"GIF89a" + bytes(40), "bad-image", "not a PNG, JPEG, BMP, TGA or DDS"),
            (b"", "bad-image", "not a PNG"),
            (good[:-20], "bad-image", "ends before its last pixel"),
            (good.replace(b"\r\n", b"\n"), "bad-image", "line ends"),
            (good[:45] + b"?" + good[46:], "bad-image", "byte 33 fails its checksum"),
            (bomb, "bad-image", "more pixels than its size"),
            (png(ART, size=(3, 3)), "bad-image", "damaged"),
            (png(ART, size=(0, 3)), "bad-image", "no pixels"),
            (png(ENTRIES, [RED, GREEN]), "bad-image", "its palette lacks"),
            (png(ART, size=(16385, 1)), "image-too-large", "16385 x 1"),
            (png(ART, size=(16384, 4097)), "image-too-large", "256 MiB"),
            (bmp((200, 2), 24, wide), "bad-image", "ends before"),
            (bmp((8, 2), 8, bytes(15), [RED]), "bad-image", "ends before"),
            (bmp((8, 2), 8, bytes([8, 0, 0, 0]), [RED], 1), "bad-image", "ends before"),
            (bmp((1, 1), 8, bytes([1, 0, 0, 0]), [RED]), "bad-image", "its palette lacks"),
            (tga((200, 1), 24, wide[:-1]), "bad-image", "ends before"),
            (tga((60000, 1), 24, wide), "image-too-large", "60000 x 1"),
            (dds((8, 4), bytes(15), b"DXT1"), "bad-image", "ends before"),
            (dds((4, 4), bytes(16), b"DX10"), "bad-image", "save it as PNG"),
            (dds((4, 4), bytes(48), b"DXT1", caps=0x200), "bad-image", "not a flat"),
        ]:
            self.put("art.img", content)
            self.assert_refused("a.json", sheet(1, 1, image="art.img"), code, f"art.img.*{words}"
                                if code == "bad-image" else words)
