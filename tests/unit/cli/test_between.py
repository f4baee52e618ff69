"""What bake, info and verify say of the error between frames."""
import json
import struct
import unittest

from reader import call
from support import CommandTest, write_spinner

LINES = 4


class Between(CommandTest):
    def setUp(self):
        super().setUp()
        write_spinner(self.folder / "a.gltf", {"spin": 40})
        self.baked = json.loads(self.marrow(
            "bake", "a.gltf", "--tolerance", "0.1mm", "-o", "a.marrow", "--json").stdout)

    def play_on_lines(self, keeps_record):
        """Release 1.0.0 joined every turn by a line, and left the record's last field zero."""
        file = bytearray((self.folder / "a.marrow").read_bytes())
        clip, = struct.unpack_from("<Q", file, file.index(b"CLIP", 32) + 8)
        file[clip + 20] |= LINES
        if not keeps_record:
            struct.pack_into("<f", file, clip + 84, 0)
        struct.pack_into("<Q", file, 8,
                         call("xxhash", "XXH3_64bits", bytes(file[16:]), len(file) - 16))
        (self.folder / "a.marrow").write_bytes(file)

    def verify(self, status=0):
        result = self.marrow("verify", "a.marrow", "a.gltf", "--json", status=status)
        return json.loads(result.stdout)["measurements"][0]

    def test_all_three_commands_give_the_same_figure(self):
        recorded = self.info("a.marrow")["clips"][0]["between_error_meters"]
        self.assertTrue(0 < recorded <= 0.0002)
        self.assertEqual(self.baked["clips"][0]["between_error_meters"], recorded)
        self.assertAlmostEqual(self.verify()["clips"][0]["between_error_meters"], recorded, 5)
        self.assertRegex(self.marrow("info", "a.marrow").stdout,
                         rf"spin .* {recorded * 1000:.4f}")
        self.assertIn("The bound is 0.2 mm", self.marrow("verify", "a.marrow", "a.gltf").stdout)

    def test_verify_fails_a_file_that_is_right_only_on_its_frames(self):
        self.play_on_lines(keeps_record=True)
        found = self.verify(status=1)
        self.assertLessEqual(found["max_error_meters"], 0.0001)
        # A quarter of the way along, a line has turned 2 atan(tan(10) / 2) from the middle, where
        # the arc has turned 10 degrees: 0.0766 degrees more, at a radius of 3 m.
        self.assertAlmostEqual(found["between_error_meters"], 0.00401, delta=0.0002)

    def test_a_file_that_made_no_promise_is_measured_but_passes(self):
        self.play_on_lines(keeps_record=False)
        self.assertGreater(self.verify()["between_error_meters"], 0.003)
        self.assertIsNone(self.info("a.marrow")["clips"][0]["between_error_meters"])
        self.assertIn("unknown", self.marrow("info", "a.marrow").stdout)


if __name__ == "__main__":
    unittest.main()
