"""`marrow batch`: what it bakes, what it skips, and what a bad file does to the rest."""
import json
import os
import shutil
import signal
import subprocess
import unittest

from support import PNG, PNG_URI, CommandTest, add_texture, meddled, move_buffer_out, write_spinner


class BatchTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.art = self.folder / "art"
        (self.art / "town").mkdir(parents=True)
        write_spinner(self.art / "hero.gltf", {"idle": 1})
        write_spinner(self.art / "hero@walk.gltf", {"Take 001": 2})
        write_spinner(self.art / "town/cook.gltf", {"stir": 3})

    def write_recipe(self, name, **keys):
        (self.art / name).write_text(json.dumps(keys))

    def batch(self, *options, **settings):
        """The outputs that were baked, up to date and failed, each by its source's name."""
        result = self.marrow("batch", "art", "-o", "out", "--json", *options, **settings)
        self.printed = result.stderr
        self.report = json.loads(result.stdout)
        return {status: sorted(os.path.basename(bake["source"]) for bake in self.report["bakes"]
                               if bake["status"] == status)
                for status in ["baked", "up_to_date", "failed"]}

    def assert_bakes_once(self, sources, *options):
        self.assertEqual(self.batch(*options)["baked"], sources)
        self.assertEqual(self.batch(*options)["baked"], [])

    def outputs(self):
        return {name: data for name, data in self.files("out").items() if ".marrow-" not in name}

    def clips(self, file):
        return [clip["name"] for clip in self.info(file)["clips"]]


class PlanTest(BatchTest):
    def test_children_are_heard_when_sigchld_is_inherited_as_ignored(self):
        def ignore():
            signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        (self.art / "prop.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        self.marrow("bake", "art/prop.obj", "-o", "prop.marrow", preexec_fn=ignore)
        self.assertEqual(self.info("prop.marrow")["triangles"], 1)
        self.write_recipe("prop.json", model="prop.obj")
        (self.art / "bad.gltf").write_text("{")
        self.assertEqual(self.batch(status=1, preexec_fn=ignore),
                         {"baked": ["cook.gltf", "hero.gltf", "prop.json"], "up_to_date": [],
                          "failed": ["bad.gltf"]})

    def test_an_output_with_the_longest_name_is_baked_once(self):
        self.batch()
        name = "n" * 248
        write_spinner(self.art / f"{name}.gltf", {"idle": 1})
        self.assert_bakes_once([f"{name}.gltf"])
        self.assertEqual(self.clips(f"out/{name}.marrow"), ["idle"])

    def test_a_folder_is_mirrored_with_the_bytes_of_single_bakes(self):
        (self.art / "._hero.gltf").write_text("what macOS leaves on a share")
        (self.art / "notes.txt").write_text("not a model")
        (self.art / "town/again").symlink_to("..")
        self.batch("--tolerance", "0.1mm", "--zstd")
        self.assertIn("[2/2]", self.printed)
        self.assertIn("2 baked, 0 up to date, 0 failed", self.printed)
        options = "--tolerance", "0.1mm", "--zstd"
        self.marrow("bake", "art/hero.gltf", "art/hero@walk.gltf", "-o", "hero", *options)
        self.marrow("bake", "art/town/cook.gltf", "-o", "cook", *options)
        self.assertEqual(self.outputs(), {"hero.marrow": self.files()["hero"],
                                          "town/cook.marrow": self.files()["cook"]})
        self.assert_turned(self.pose("out/hero.marrow", "--clip", "walk", "--time", "0.5"), 30)

    def test_a_clip_file_belongs_only_to_the_model_of_its_name_beside_it(self):
        write_spinner(self.art / "her.gltf", {"sit": 1})
        write_spinner(self.art / "HERO@run.gltf", {"Take 001": 4})
        write_spinner(self.art / "town/hero@jump.gltf", {"Take 001": 5})
        self.assertEqual(self.batch(status=1)["failed"], ["hero@jump.gltf"])
        self.assertEqual(self.clips("out/hero.marrow"), ["idle", "run", "walk"])
        self.assertEqual(self.clips("out/her.marrow"), ["sit"])

    def test_a_recipe_takes_the_place_of_its_files(self):
        self.write_recipe("player.json", model="hero.gltf", clips={"idle": {}})
        self.write_recipe("package.json", title="not a recipe")
        self.assertEqual(self.batch()["baked"], ["cook.gltf", "player.json"])
        self.assertRegex(self.printed, "warning: art/hero@walk.gltf: is in no bake")
        self.assertRegex(self.printed, "note: art/package.json")
        self.batch("--warnings-as-errors", status=1)

    def test_a_librarys_characters_are_baked_and_its_clip_files_are_not(self):
        write_spinner(self.art / "dance.gltf", {"dance": 4})
        self.write_recipe("moves.json", characters=["town/cook.gltf"],
                          clip_files=["dance.gltf", "town/cook.gltf"])
        self.assertEqual(self.batch()["baked"], ["cook.gltf", "hero.gltf", "moves.json"])
        self.assertEqual(self.clips("out/moves.marrow"), ["dance", "cook"])

    def test_recipes_go_where_they_say_unless_a_folder_is_given(self):
        self.write_recipe("a.json", model="hero.gltf", output="../made/one.marrow")
        self.write_recipe("b.json", model="hero.gltf", output="../made/two.marrow", units="cm")
        self.batch()
        self.assertEqual(set(self.outputs()), {"one.marrow", "two.marrow", "town/cook.marrow"})
        self.assertFalse((self.folder / "made").exists())
        self.marrow("batch", "art/a.json", "art/b.json", "./art/a.json")
        for name in "one.marrow", "two.marrow":
            self.assertEqual(self.files("made")[name], self.outputs()[name])

    def test_two_sources_of_one_output_both_fail_and_keep_the_old_file(self):
        self.batch()
        before = self.outputs()
        shutil.copy(self.art / "hero@walk.gltf", self.art / "town/Cook.glb")
        self.assertEqual(self.batch(status=1)["failed"], ["Cook.glb", "cook.gltf"])
        self.assertIn("would both write", self.printed)
        self.assertEqual(self.outputs(), before)

    def test_one_output_is_recognised_under_two_spellings(self):
        (self.folder / "link").symlink_to("art")
        self.write_recipe("a.json", model="hero.gltf", output="new/x.marrow")
        self.write_recipe("b.json", model="hero.gltf", output="../link/other/../new/./x.marrow")
        result = self.marrow("batch", "art/a.json", "art/b.json", status=1)
        self.assertEqual(result.stderr.count("would both write"), 2)

    def test_extracted_images_of_two_outputs_never_share_a_file(self):
        models = {"a": "b_c", "a_b": "c", "\u82f1": "skin", "\u96c4": "skin"}
        for model, image in models.items():
            write_spinner(self.art / f"{model}.gltf", {})
            add_texture(self.art / f"{model}.gltf", PNG_URI, image + ".png")
        self.batch("--textures", "extract")
        self.assertEqual({name for name in self.outputs() if name.endswith(".png")},
                         {f"{model}.{image}.png" for model, image in models.items()})

    def test_wrong_usage_and_an_empty_folder_are_refused(self):
        for line in "art", "art -o art/hero.gltf", "art -o out -j 0", "art -o out --recipe a":
            self.marrow("batch", *line.split(), status=2)
        (self.folder / "empty").mkdir()
        self.assertIn("nothing", self.marrow("batch", "empty", "-o", "out", status=1).stderr)
        self.assertFalse((self.folder / "out").exists())


class FailureTest(BatchTest):
    def test_bad_files_do_not_stop_the_rest_and_are_all_listed(self):
        (self.art / "a_cut.gltf").write_text((self.art / "hero.gltf").read_text()[:200])
        (self.art / "b_empty.fbx").touch()
        (self.art / "c_syntax.json").write_text('{"model": ')
        self.write_recipe("d_gone.json", model="gone.fbx")
        bad = ["a_cut.gltf", "b_empty.fbx", "c_syntax.json", "d_gone.json", "e_absent"]
        self.assertEqual(self.batch("art/e_absent", "-j", "1", "--quiet", status=1),
                         {"baked": ["cook.gltf", "hero.gltf"], "up_to_date": [], "failed": bad})
        summary = self.printed.split("2 baked, 0 up to date, 5 failed:\n")[1]
        self.assertEqual(sorted(summary.split()), ["art/" + name for name in bad])
        for bake in self.report["bakes"]:
            levels = [message["level"] for message in bake["messages"]]
            self.assertEqual("error" in levels, bake["status"] == "failed")
        self.assertEqual(self.batch("art/e_absent", status=1)["failed"], bad)

    def test_a_broken_recipe_keeps_its_model_from_being_baked_without_it(self):
        for text in '{"model": "hero.gltf",}', '{"modle": "hero.gltf", "lods": 2}':
            (self.art / "hero.json").write_text(text)
            self.assertEqual(self.batch(status=1)["failed"], ["hero.json"])
            self.assertEqual(list(self.outputs()), ["town/cook.marrow"])

    def test_a_file_of_clips_alone_is_told_how_to_find_its_model(self):
        clips = json.loads((self.art / "hero.gltf").read_text())
        del clips["meshes"], clips["nodes"][0]["mesh"]
        (self.art / "dance.gltf").write_text(json.dumps(clips))
        self.assertEqual(self.batch(status=1)["failed"], ["dance.gltf"])
        self.assertIn("MODEL@CLIP", self.printed)

    def test_a_bake_that_is_killed_fails_alone(self):
        result = self.batch(status=1, env=meddled(file="hero.marrow", kill_at=1))
        self.assertEqual((result["baked"], result["failed"]), (["cook.gltf"], ["hero.gltf"]))
        self.assertIn("killed", self.printed)
        self.assert_bakes_once(["hero.gltf"])

    def test_bakes_run_at_the_same_time(self):
        (self.folder / "marks").mkdir()
        self.batch("-j", "2", env=meddled(file=".marrow", meet=self.folder / "marks"))

    def test_a_warning_that_was_let_through_fails_a_strict_batch(self):
        write_spinner(self.art / "town/cook.gltf", {"stir": 170})
        self.batch()
        self.assertEqual(self.batch()["baked"], [])
        self.assertIn("--rate", json.dumps(self.report))
        self.assertEqual(self.batch("--warnings-as-errors", status=1)["failed"], ["cook.gltf"])

    def test_quiet_says_nothing_when_all_is_well(self):
        result = self.marrow("batch", "art", "-o", "out", "-q")
        self.assertEqual((result.stdout, result.stderr), ("", ""))


class UpToDateTest(BatchTest):
    def setUp(self):
        super().setUp()
        self.batch()

    def change_a_byte(self, path, offset):
        """Keeps the size and the time, so only the contents tell."""
        facts = path.stat()
        data = bytearray(path.read_bytes())
        data[offset] ^= 1
        path.write_bytes(data)
        os.utime(path, ns=(facts.st_atime_ns, facts.st_mtime_ns))

    def test_nothing_is_written_again_whatever_the_times_and_the_current_folder(self):
        before = (self.folder / "out/hero.marrow").stat()
        os.utime(self.art / "hero.gltf", (4e9, 4e9))
        self.assertEqual(self.batch("--threads", "3")["up_to_date"], ["cook.gltf", "hero.gltf"])
        for source in ".", str(self.art):
            result = self.marrow("batch", source, "-o", "../out/", within="art")
            self.assertEqual(result.stderr, "0 baked, 2 up to date, 0 failed\n")
        self.assertEqual((self.folder / "out/hero.marrow").stat().st_ino, before.st_ino)
        self.assertEqual(len(self.batch("--force")["baked"]), 2)

    def test_a_model_or_clip_file_that_changes_comes_or_goes(self):
        for change in [lambda: write_spinner(self.art / "hero.gltf", {"idle": 2}),
                       lambda: write_spinner(self.art / "hero@walk.gltf", {"Take 001": 3}),
                       lambda: write_spinner(self.art / "hero@run.gltf", {"Take 001": 4}),
                       (self.art / "hero@walk.gltf").unlink]:
            change()
            self.assert_bakes_once(["hero.gltf"])
        self.assertEqual(self.clips("out/hero.marrow"), ["idle", "run"])

    def test_a_buffer_that_changes_under_a_name_that_is_not_utf8(self):
        buffer = move_buffer_out(self.art / "hero.gltf", os.fsdecode(b"\xb6\xa5\xb5\xe3.bin"))
        self.assert_bakes_once(["hero.gltf"])
        self.change_a_byte(buffer, 2)
        self.assert_bakes_once(["hero.gltf"])

    def test_a_texture_that_changes_or_turns_up_in_a_nearer_place(self):
        add_texture(self.art / "hero.gltf", "skin.png")
        (self.art / "textures").mkdir()
        (self.art / "textures/skin.png").write_bytes(PNG + b"far")
        self.batch("--textures", "embed")
        self.change_a_byte(self.art / "textures/skin.png", -1)
        self.assert_bakes_once(["hero.gltf"], "--textures", "embed")
        (self.art / "skin.png").write_bytes(PNG + b"near")
        self.assert_bakes_once(["hero.gltf"], "--textures", "embed")
        self.assertIn(PNG + b"near", self.outputs()["hero.marrow"])

    def test_a_recipe_or_a_librarys_character_that_changes(self):
        for rate in 30, 15:
            self.write_recipe("moves.json", characters=["town/cook.gltf"],
                              clip_files=["hero@walk.gltf"], rate=rate)
            self.assert_bakes_once(["moves.json"])
        write_spinner(self.art / "town/cook.gltf", {"stir": 4})
        self.assert_bakes_once(["cook.gltf", "moves.json"])

    def test_an_option_that_changes(self):
        for options in ["--zstd"], ["--zstd=3"], ["--up", "z"], ["--no-morphs"], []:
            self.assert_bakes_once(["cook.gltf", "hero.gltf"], *options)

    def test_another_build_of_marrow(self):
        program = shutil.copy(os.environ["MARROW"], self.folder / "marrow")
        for addition, summary in (b"", "0 baked"), (b"a later build", "2 baked"):
            with open(program, "ab") as file:
                file.write(addition)
            result = subprocess.run([program, "batch", "art", "-o", "out"], cwd=self.folder,
                                    capture_output=True, text=True, check=True)
            self.assertIn(summary, result.stderr)

    def test_an_output_image_or_stamp_that_is_gone_or_damaged(self):
        add_texture(self.art / "hero.gltf", PNG_URI, "skin.png")
        self.batch("--textures", "extract")
        whole = self.outputs()
        for name in "hero.marrow", "hero.skin.png", ".marrow-stamps/hero.marrow.stamp":
            path = self.folder / "out" / name
            for harm in path.unlink, lambda: self.change_a_byte(path, -1):
                harm()
                self.assert_bakes_once(["hero.gltf"], "--textures", "extract")
                self.assertEqual(self.outputs(), whole)


if __name__ == "__main__":
    unittest.main()
