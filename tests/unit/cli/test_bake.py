"""`marrow bake`: its options, and what a failure leaves behind."""
import os
import resource
import signal
import subprocess
import unittest

from support import RANGER, CommandTest, meddled, move_buffer_out, write_spinner


class BakeTest(CommandTest):
    def setUp(self):
        super().setUp()
        write_spinner(self.folder / "spinner.gltf", {"spin": 2})
        self.output = self.folder / "a.marrow"

    def bake(self, *options):
        return self.marrow("bake", "spinner.gltf", "-o", "a.marrow", *options)

    def contents(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def assert_fails_and_changes_nothing(self, *arguments, naming, **options):
        self.output.write_bytes(b"the old file")
        before = self.contents()
        self.assertIn(naming, self.marrow("bake", *arguments, status=1, **options).stderr)
        self.assertEqual(self.contents(), before)

    def test_a_bake_replaces_the_output_and_leaves_nothing_else(self):
        self.output.write_bytes(b"the old file")
        with self.output.open("rb") as still_open:
            self.assertEqual(self.bake().stderr.count("warning"), 0)
            self.assertEqual(still_open.read(), b"the old file")
        self.assertEqual(set(self.contents()), {self.output, self.folder / "spinner.gltf"})
        self.marrow("verify", "a.marrow")

    def test_the_same_input_gives_the_same_bytes_from_any_path(self):
        self.bake()
        self.marrow("bake", str(self.folder / "spinner.gltf"), "-o", "b.marrow")
        self.assertEqual((self.folder / "b.marrow").read_bytes(), self.output.read_bytes())

    def test_bad_input_leaves_the_old_output(self):
        (self.folder / "empty.fbx").touch()
        (self.folder / "cut.gltf").write_text((self.folder / "spinner.gltf").read_text()[:300])
        for bad in ["gone.fbx", "empty.fbx", "cut.gltf"]:
            self.assert_fails_and_changes_nothing(bad, "-o", "a.marrow", naming=bad)
            self.assert_fails_and_changes_nothing("spinner.gltf", bad, "-o", "a.marrow", naming=bad)

    def test_an_output_that_cannot_be_made_is_named(self):
        (self.folder / "folder").mkdir()
        for output in ["missing/a.marrow", "folder"]:
            self.assert_fails_and_changes_nothing("spinner.gltf", "-o", output, naming=output)

    def test_a_source_is_never_overwritten(self):
        self.assert_fails_and_changes_nothing("spinner.gltf", "-o", "./spinner.gltf",
                                              naming="spinner.gltf")

    def test_a_source_that_is_not_an_input_is_never_overwritten_either(self):
        (self.folder / "hero@walk.FBX").write_text("an artist's work")
        self.assert_fails_and_changes_nothing("spinner.gltf", "-o", "hero@walk.FBX",
                                              naming="hero@walk.FBX")

    def test_a_baked_file_is_not_taken_for_a_model(self):
        self.marrow("bake", "spinner.gltf", "-o", "baked.marrow")
        self.assert_fails_and_changes_nothing("baked.marrow", "-o", "again.marrow",
                                              naming="already baked")

    def test_fbx_clips_through_assimp_get_a_warning(self):
        result = self.marrow("bake", *RANGER, "--importer", "assimp", "-o", "out.marrow")
        self.assertIn("Assimp ignores FBX tangents", result.stderr)

    def test_a_read_only_output_is_refused_before_anything_is_written(self):
        locked = self.folder / "locked"
        locked.write_text("not checked out")
        locked.chmod(0o444)
        (self.folder / "link").symlink_to("locked")
        for line in "-o locked --depfile a.d", "-o link", "-o a.marrow --depfile locked":
            self.assert_fails_and_changes_nothing("spinner.gltf", *line.split(), naming="read-only")
        self.assertEqual(locked.stat().st_mode & 0o777, 0o444)

    def test_a_new_output_follows_the_umask_and_a_replaced_one_keeps_its_mode(self):
        self.marrow("bake", "spinner.gltf", "-o", "a.marrow", umask=0o027)
        self.assertEqual(self.output.stat().st_mode & 0o777, 0o640)
        for mode in 0o600, 0o666, 0o751:
            self.output.chmod(mode)
            self.marrow("bake", "spinner.gltf", "-o", "a.marrow", umask=0o027)
            self.assertEqual(self.output.stat().st_mode & 0o777, mode)

    def test_the_folder_is_synced_after_the_rename(self):
        # The steps with its name in their path: the write, the flush, the rename and this.
        killed = subprocess.run([os.environ["MARROW"], "bake", self.folder / "spinner.gltf", "-o",
                                 self.output], env=meddled(file=self.folder.name, kill_at=4))
        self.assertEqual(killed.returncode, -signal.SIGKILL)
        self.marrow("verify", "a.marrow")

    def test_options_may_follow_files_in_any_environment(self):
        for name in "POSIXLY_CORRECT", "POSIX_ME_HARDER":
            self.marrow("bake", "spinner.gltf", "-o", name, env={**os.environ, name: "1"})
            self.marrow("verify", name)

    def test_a_value_is_taken_as_it_is_typed(self):
        name = "a!#:+b"
        for output in ["-o", name], ["-o" + name], ["--output=" + name], ["-qo", name]:
            self.marrow("bake", *output, "spinner.gltf")
            (self.folder / name).unlink()
        self.assertIn("-o: missing", self.marrow("bake", "spinner.gltf", "-o", status=2).stderr)
        (self.folder / "spinner.gltf").rename(self.folder / "-q.gltf")
        self.marrow("bake", "-o", "a.marrow", "--", "-q.gltf")

    def test_a_full_disk_leaves_the_old_output(self):
        self.assert_fails_and_changes_nothing(
            "spinner.gltf", "-o", "a.marrow", naming="a.marrow",
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)))

    def test_a_joint_that_turns_too_far_in_a_frame_gets_a_warning(self):
        write_spinner(self.folder / "spinner.gltf", {"spin": 170})
        warning = self.bake().stderr
        for part in ["warning", "spin", "rotor", "--rate"]:
            self.assertIn(part, warning)
        self.assertNotIn("warning", self.bake("--rate", "240").stderr)

    def test_rate_sets_the_frames_and_keeps_the_duration(self):
        self.bake("--rate", "12.5")
        clip = self.info("a.marrow")["clips"][0]
        self.assertEqual((clip["frames_per_second"], clip["frames"]), (12.5, 14))
        self.assertAlmostEqual(clip["duration_seconds"], 1, places=6)
        self.assert_turned(self.pose("a.marrow", "--clip", "spin", "--time", "0.4"), 24)
        self.assert_turned(self.pose("a.marrow", "--clip", "spin", "--time", "1"), 60)
        self.marrow("verify", "a.marrow", "spinner.gltf")

    def test_tolerance_takes_any_unit(self):
        for text, meters in [("0.02mm", 0.00002), ("1cm", 0.01), ("0.002m", 0.002)]:
            self.bake("--tolerance", text)
            info = self.info("a.marrow")
            self.assertAlmostEqual(info["tolerance_meters"], meters)
            self.assertLessEqual(info["clips"][0]["max_error_meters"], meters)

    def test_a_length_without_a_unit_is_told_of_the_units(self):
        result = self.marrow("bake", "spinner.gltf", "-o", "a", "--tolerance", "0.1", status=2)
        self.assertRegex(result.stderr, "--tolerance takes a length .* unit, such as 0.1mm")

    def test_a_folder_or_several_recipes_are_pointed_to_batch(self):
        for sources in ["."], ["a.json", "b.json"]:
            self.assertIn("marrow batch", self.marrow("bake", *sources, "-o", "a", status=2).stderr)

    def test_a_buffer_is_never_overwritten(self):
        move_buffer_out(self.folder / "spinner.gltf", "spinner.bin")
        for outputs in ["-o", "spinner.bin"], ["-o", "a.marrow", "--depfile", "spinner.bin"]:
            self.assert_fails_and_changes_nothing("spinner.gltf", *outputs, naming="an input too")

    def test_a_bake_killed_at_any_step_of_writing_leaves_the_old_file_whole(self):
        self.bake("--rate", "10")
        old = self.output.read_bytes()
        # Half way through the write, before the flush, and before the rename.
        for step in 1, 2, 3:
            killed = subprocess.run([os.environ["MARROW"], "bake", self.folder / "spinner.gltf",
                                     "-o", self.output], env=meddled(file="a.marrow", kill_at=step))
            self.assertEqual(killed.returncode, -signal.SIGKILL)
            self.assertEqual(self.output.read_bytes(), old)
        self.marrow("bake", "spinner.gltf", "-o", "a.marrow",
                    env=meddled(file="a.marrow", kill_at=4))
        self.assertEqual(self.info("a.marrow")["clips"][0]["frames"], 31)

    def test_zstd_is_smaller_and_poses_alike(self):
        self.bake()
        plain_bytes = self.output.stat().st_size
        expected = self.pose("a.marrow", "--clip", "spin", "--time", "0.31")
        for option in ["--zstd", "--zstd=1", "--zstd 5"]:
            self.marrow("bake", *option.split(), "spinner.gltf", "-o", "a.marrow")
            self.assertLess(self.output.stat().st_size, plain_bytes)
            self.assertEqual(self.pose("a.marrow", "--clip", "spin", "--time", "0.31"), expected)

    def test_the_sample_bakes_with_its_clip_file_and_verifies(self):
        self.marrow("bake", *RANGER, "-o", "a.marrow")
        info = self.info("a.marrow")
        self.assertEqual({clip["name"] for clip in info["clips"]}, {"idle", "walk", "jog", "wave"})
        self.assertEqual(info["triangles"], 7598 + 352)
        self.marrow("verify", "a.marrow", *RANGER)


if __name__ == "__main__":
    unittest.main()
