"""Usage: test_command.py MARROW. Runs `marrow preview` as an artist would."""
import base64
import json
import os
import shutil
import struct
import subprocess
import sys
import tempfile
import unittest
import zlib
from pathlib import Path

MARROW = os.path.abspath(sys.argv.pop(1))
MODELS = Path(__file__).resolve().parents[3] / "samples" / "models"


def read_png(path):
    """Gives rows of (red, green, blue), from a file with one IDAT chunk."""
    data = path.read_bytes()
    assert data[:8] == b"\x89PNG\r\n\x1a\n" and data[24:26] == b"\x08\x02"
    width, height = struct.unpack(">II", data[16:24])
    packed = zlib.decompressobj().decompress(data[data.index(b"IDAT") + 4:])
    size = width * 3 + 1
    above = [0] * (size + 2)
    rows = []
    for y in range(height):
        row = [0, 0, 0]
        for i, value in enumerate(packed[y * size + 1:(y + 1) * size]):
            left, up, corner = row[i], above[i + 3], above[i]
            paeth = min((left, up, corner), key=lambda near: abs(left + up - corner - near))
            row.append((value + (0, left, up, (left + up) // 2, paeth)[packed[y * size]]) % 256)
        rows.append(list(zip(row[3::3], row[4::3], row[5::3])))
        above = row
    return rows


def write_tga(path, red, green, blue):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(struct.pack("<2xB9xHHBB", 2, 1, 1, 24, 0) + bytes([blue, green, red]))


def triangle_gltf():
    """One triangle, whose texture is the file maps/skin.tga."""
    data = struct.pack("<15f", -1, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 1)
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    floats = {"bufferView": 0, "componentType": 5126, "count": 3}
    primitive = {"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}
    return json.dumps({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "sail", "mesh": 0}],
        "meshes": [{"primitives": [primitive]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}],
        "images": [{"uri": "maps/skin.tga"}],
        "accessors": [{**floats, "type": "VEC3"}, {**floats, "type": "VEC2", "byteOffset": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"uri": uri, "byteLength": len(data)}]})


class Preview(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.out = self.folder / "out.png"
        (self.folder / "sail.gltf").write_text(triangle_gltf())
        self.marrow("bake", "sail.gltf", "-o", "baked.marrow")

    def marrow(self, *words, status=0):
        environment = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}
        environment["MARROW_SDL2"] = str(self.folder / "absent.so")
        run = subprocess.run([MARROW, *words], cwd=self.folder, env=environment,
                             capture_output=True, text=True)
        self.assertEqual(run.returncode, status, run.stderr)
        return run.stderr

    def preview(self, *words, status=0):
        return self.marrow("preview", "baked.marrow", "-o", "out.png", *words, status=status)

    def strongest_channel(self, *words):
        """In the middle of the triangle, which must be drawn with no warning."""
        self.assertEqual(self.preview("--size", "64x64", "--view", "front", *words), "")
        pixel = read_png(self.out)[80][36]
        self.assertGreater(max(pixel), min(pixel) + 100)
        return "rgb"[pixel.index(max(pixel))]

    def test_a_missing_texture_is_one_warning_and_still_a_picture(self):
        message = self.preview("--size", "64x64")
        self.assertEqual(message.count("warning"), 1)
        self.assertRegex(message, 'maps/skin.tga" is missing.*--textures')
        self.assertTrue(read_png(self.out))

    def test_textures_are_found_by_name_by_path_and_under_a_folder_in_rising_order(self):
        write_tga(self.folder / "SKIN.TGA", 255, 0, 0)
        self.assertEqual(self.strongest_channel(), "r")
        write_tga(self.folder / "maps/skin.tga", 0, 255, 0)
        self.assertEqual(self.strongest_channel(), "g")
        write_tga(self.folder / "art/deep/down/Skin.tga", 0, 0, 255)
        self.assertEqual(self.strongest_channel("--textures", "art"), "b")

    def test_size_frames_and_columns_shape_a_sheet_of_the_ranger(self):
        self.marrow("bake", MODELS / "ranger.fbx", "-o", "baked.marrow")
        self.preview("--clip", "walk", "--size", "60x80", "--frames", "6", "--columns", "2",
                     "--textures", MODELS)
        rows = read_png(self.out)
        self.assertEqual((len(rows[0]), len(rows)), (4 + 2 * 64, 40 + 3 * 100))
        cells = [tuple(pixel for row in rows[y:y + 80] for pixel in row[x:x + 60])
                 for y in (40, 140, 240) for x in (4, 68)]
        self.assertEqual(len(set(cells)), 6)
        for cell in cells:
            tunic = sum(green > red + 25 and green > blue + 15 for red, green, blue in cell)
            self.assertGreater(tunic, 60)

    def test_root_motion_moves_the_floor_alike_in_an_engines_own_space(self):
        pictures = []
        for space in [], ["--units", "cm", "--up", "z", "--handedness", "left",
                          "--forward", "+x", "--uv-origin", "top"]:
            self.marrow("bake", "--recipe", MODELS / "ranger.json", *space, "-o", "baked.marrow")
            self.assertEqual(self.preview("--clip", "jog", "--frames", "4", "--size", "90x120",
                                          "--back-faces"), "")
            pictures.append(read_png(self.out)[40:160])
        changes = [abs(a[1] - b[1]) for rows in zip(*pictures) for a, b in zip(*rows)]
        self.assertLess(sum(change > 4 for change in changes), len(changes) / 200)
        corners = [[pixel for row in pictures[0][100:] for pixel in row[x:x + 15]] for x in (4, 98)]
        self.assertGreater(sum(abs(a[1] - b[1]) > 4 for a, b in zip(*corners)), 30)

    def test_wrong_usage_exits_2_and_names_the_option(self):
        self.assertIn("-o", self.marrow("preview", "baked.marrow", status=2))
        for option, values in {"--size": ["64", "64x", "8x64", "64x99999", "-64x64", "64x64x"],
                               "--frames": ["0", "1.5", "257"], "--columns": ["0"], "--lod": ["8"],
                               "--view": ["", "under", "10,", "0,91", "nan"]}.items():
            for value in values:
                self.assertIn(option + " takes", self.preview(option, value, status=2))
        self.assertFalse(self.out.exists())

    def test_a_bad_input_exits_1_and_keeps_the_old_picture(self):
        self.out.write_text("old")
        self.assertIn('no clip "fly"', self.preview("--clip", "fly", status=1))
        self.assertRegex(self.preview("--weights", "tail", status=1), 'no joint "tail".*"sail"')
        self.assertIn("no LOD 3", self.preview("--lod", "3", status=1))
        self.assertIn("not one", self.preview("--textures", "sail.gltf", status=1))
        self.marrow("preview", "sail.gltf", "-o", "out.png", status=1)
        self.assertEqual(self.out.read_text(), "old")

    def test_a_sheet_too_large_is_refused(self):
        self.marrow("bake", MODELS / "ranger.fbx", "-o", "baked.marrow")
        self.assertIn("too large", self.preview("--clip", "0", "--size", "4096x4096", status=1))

    def test_the_baked_file_is_never_overwritten(self):
        self.assertIn("input", self.marrow("preview", "baked.marrow", "-o", "./baked.marrow",
                                           status=1))
        self.marrow("verify", "baked.marrow")

    def test_without_sdl2_view_says_so_and_points_to_preview(self):
        self.assertRegex(self.marrow("view", "baked.marrow", status=1), "SDL2.*marrow preview")

    @unittest.skipUnless(shutil.which("readelf"), "needs readelf")
    def test_the_command_is_not_linked_to_sdl2_or_opengl(self):
        needs = subprocess.check_output(["readelf", "--dynamic", MARROW], text=True)
        self.assertIn("libc.", needs)
        self.assertNotRegex(needs, "libSDL|libGL|libEGL|libX11")


if __name__ == "__main__":
    unittest.main()
