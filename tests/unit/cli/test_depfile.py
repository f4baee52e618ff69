"""Depfiles, as Make and Ninja themselves read them, and the sample that uses one."""
import json
import os
import shutil
import string
import subprocess
import unittest

from support import MODELS, PNG, CommandTest, add_texture, move_buffer_out, write_spinner

PAST = 1_000_000_000


class BuildToolTest(CommandTest):
    def tool(self, *command, **options):
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True,
                              errors="replace", **options)

    def touch(self, name):
        """Makes it newer than every output, however coarse the clock is."""
        newest = max(path.stat().st_mtime_ns for path in self.folder.rglob("*.marrow"))
        while (self.folder / name).stat().st_mtime_ns <= newest:
            os.utime(self.folder / name)


class DepfileTest(BuildToolTest):
    def setUp(self):
        super().setUp()
        write_spinner(self.folder / "hero.gltf", {"idle": 1})

    def listed(self, *arguments):
        self.marrow("bake", *arguments, "-o", "a.marrow", "--depfile", "a.d")
        target, *inputs = self.files()["a.d"].decode().replace("\\\n", "").split("\n")[0].split()
        self.assertEqual(target, "a.marrow:")
        return set(inputs)

    def test_every_file_that_was_read_is_listed_and_no_other(self):
        write_spinner(self.folder / "walk.gltf", {"walk": 2})
        move_buffer_out(self.folder / "hero.gltf", "hero.bin")
        add_texture(self.folder / "hero.gltf", "skin.png")
        (self.folder / "textures").mkdir()
        (self.folder / "textures/skin.png").write_bytes(PNG)
        (self.folder / "r.json").write_text('{"model": "hero.gltf", "clip_files": ["walk.gltf"]}')
        sources = {"hero.gltf", "hero.bin", "walk.gltf"}
        self.assertEqual(self.listed("r.json"), sources | {"r.json"})
        self.assertEqual(self.listed("r.json", "--textures", "embed"),
                         sources | {"r.json", "textures/skin.png"})
        self.assertEqual(self.listed("--character", "hero.gltf", "walk.gltf"), sources)

    def test_what_assimp_reads_in_its_own_process_is_listed(self):
        (self.folder / "prop.obj").write_text(
            "mtllib prop.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl red\nf 1 2 3\n")
        (self.folder / "prop.mtl").write_text("newmtl red\nKd 1 0 0\n")
        self.assertEqual({os.path.normpath(path) for path in self.listed("prop.obj")},
                         {"prop.obj", "prop.mtl"})

    def test_a_failed_bake_keeps_the_old_depfile_and_a_bad_depfile_the_old_output(self):
        self.listed("hero.gltf")
        before = self.files()
        for line in ["gone.gltf -o a.marrow --depfile a.d",
                     "hero.gltf -o a.marrow --up z --depfile gone/a.d",
                     "hero.gltf -o a.marrow --up z --depfile ./a.marrow",
                     "hero.gltf -o a;b.marrow --depfile a.d"]:
            self.marrow("bake", *line.split(), status=1)
            self.assertEqual(self.files(), before)

    def build(self, buffer_name):
        """Builds with Ninja, whose depfile Make then includes. Gives the buffer and the log."""
        write_spinner(self.folder / "hero.gltf", {"idle": 1})
        buffer = move_buffer_out(self.folder / "hero.gltf", buffer_name)
        for path in buffer, self.folder / "hero.gltf":
            os.utime(path, (PAST, PAST))
        (self.folder / "my hero.marrow").unlink(missing_ok=True)
        (self.folder / "build.ninja").write_text(
            f"rule bake\n  command = '{os.path.abspath(os.environ['MARROW'])}' bake $in -o $out"
            " --depfile a.d\n  depfile = a.d\nbuild my$ hero.marrow: bake hero.gltf\n")
        (self.folder / "Makefile").write_text("my\\ hero.marrow:\n\t@echo baking\ninclude a.d\n")
        return buffer, self.tool("ninja", check=True).stdout

    def would_bake(self):
        made = self.tool("make", "-s", check=True)
        self.assertEqual(made.stderr, "")
        self.assertIn(made.stdout, ["", "baking\n"])
        return {"make": bool(made.stdout),
                "ninja": "no work to do" not in self.tool("ninja", "-n", check=True).stdout}

    def test_make_and_ninja_follow_a_file_with_an_awkward_name(self):
        for name in ["two words.bin", "#1 $HOME $(shell echo x).bin", "a:b.bin", "100%.bin",
                     "copy (2) [old].bin", "\u9876\u70b9,@+.bin", os.fsdecode(b"\xb6\xa5.bin")]:
            with self.subTest(ascii(name)):
                buffer, log = self.build(name)
                self.assertNotIn("warning", log)
                self.assertEqual(self.would_bake(), {"make": False, "ninja": False})
                self.touch(buffer)
                self.assertEqual(self.would_bake(), {"make": True, "ninja": True})
                buffer.unlink()
                if "%" in name:  # The manual's limit: to Make, its empty rule is a pattern.
                    self.assertIn(name, self.tool("make").stderr)
                else:
                    self.assertEqual(self.would_bake(), {"make": True, "ninja": True})

    def test_make_does_not_take_a_name_for_a_pattern_that_another_file_matches(self):
        for name, other in [("a[1].bin", "a1.bin"), ("b [x-z]#.bin", "b y#.bin"),
                            ("c?.bin", "cc.bin"), ("[d]/e.bin", "d/e.bin")]:
            with self.subTest(name):
                for path in self.folder / name, self.folder / other:
                    path.parent.mkdir(exist_ok=True)
                    path.touch()
                buffer, log = self.build(name)
                self.assertIn("Ninja will then bake every time", log)
                self.touch(other)
                self.assertFalse(self.would_bake()["make"])
                self.touch(buffer)
                self.assertEqual(self.would_bake(), {"make": True, "ninja": True})
                buffer.unlink()
                self.assertEqual(self.would_bake(), {"make": True, "ninja": True})

    def test_no_punctuation_anywhere_in_a_name_hides_a_change(self):
        for mark in sorted(set(string.punctuation + " ") - set("/.")):
            for name in mark + "x", f"x{mark}y", "y" + mark:
                with self.subTest(name):
                    buffer, log = self.build(name)
                    self.assertEqual(self.would_bake()["make"], "rename the file" in log)
                    self.touch(buffer)
                    self.assertEqual(self.would_bake(), {"make": True, "ninja": True})
                    buffer.unlink()

    def test_a_change_is_not_missed_under_a_name_that_an_old_ninja_splits(self):
        buffer, _ = self.build("Bob's \"R&D\"?.bin")
        self.assertFalse(self.would_bake()["make"])
        self.touch(buffer)
        self.assertEqual(self.would_bake(), {"make": True, "ninja": True})

    def test_a_name_that_cannot_be_spelled_adds_no_rule_and_is_never_up_to_date(self):
        for name in ["a\n\techo extra\nb.bin", "a;echo extra", "SHELL=x", "a|b.bin", "end\\",
                     "\x1b[2J.bin", ".IGNORE", "lib(member)"]:
            with self.subTest(ascii(name)):
                self.assertIn("rename the file", self.build(name)[1])
                self.assertNotIn(name.encode(), self.files()["a.d"])
                self.assertEqual(self.would_bake(), {"make": True, "ninja": True})


class SampleTest(BuildToolTest):
    def rebuilt(self):
        def times():
            return {path.stem: path.stat().st_mtime_ns
                    for path in (self.folder / "build").glob("*.marrow")}
        before = times()
        result = self.tool("ninja", "-C", "build")
        self.assertEqual(result.returncode, 0, result.stdout)
        return {name for name, time in times().items() if before.get(name) != time}

    def test_the_meson_sample_bakes_again_only_what_an_input_reaches(self):
        shutil.copytree(MODELS.parent / "pipeline", self.folder / "pipeline")
        (self.folder / "models").mkdir()
        for path in MODELS.glob("ranger*"):
            shutil.copy(path, self.folder / "models")
        programs = os.path.dirname(os.path.abspath(os.environ["MARROW"]))
        self.tool("meson", "setup", "build", "pipeline", check=True,
                  env={**os.environ, "PATH": programs + os.pathsep + os.environ["PATH"]})
        self.assertEqual(self.rebuilt(), {"ranger", "extra"})
        self.assertEqual([clip["name"] for clip in self.info("build/ranger.marrow")["clips"]],
                         list(json.loads(self.files()["pipeline/ranger.json"])["clips"]))
        for name, outputs in [("models/ranger.json", set()), ("models/ranger.png", {"ranger"}),
                              ("pipeline/extra.json", {"extra"}),
                              ("models/ranger.fbx", {"ranger", "extra"})]:
            self.touch(name)
            self.assertEqual(self.rebuilt(), outputs, name)
        self.assertEqual(self.rebuilt(), set())


if __name__ == "__main__":
    unittest.main()
