"""Springs through the command's flags, and what `info` says of them."""
import json
import unittest

from support import CommandTest, write_spinner


class SpringFlagsTest(CommandTest):
    def bake(self, *words, **keys):
        write_spinner(self.folder / "spinner.gltf", {"turn": 1})
        (self.folder / "r.json").write_text(json.dumps({"model": "spinner.gltf", **keys}))
        self.marrow("bake", "r.json", "-o", "a.marrow", *words)
        return (self.folder / "a.marrow").read_bytes()

    def test_a_flag_bakes_what_its_key_does_and_adds_to_the_recipe(self):
        settings = {"stiffness": 2.5, "radius": "1cm", "colliders": []}
        baked = self.bake(springs={"rotor": settings})
        self.assertIn(b"SPRG", baked)
        self.assertEqual(self.bake("--spring", "rotor@stiffness=2.5,radius=1cm,colliders="), baked)
        self.assertEqual(
            self.bake("--spring", "rotor@stiffness=2.5",
                      springs={"rotor": {**settings, "stiffness": 1}}), baked)
        self.marrow("verify", "a.marrow", "spinner.gltf")

    def test_no_springs_leaves_them_out(self):
        self.assertIn(b"SPRG", self.bake("--spring", "rotor", springs=False))
        self.assertNotIn(b"SPRG", self.bake("--no-springs", springs={"rotor": {}}))

    def test_info_lists_springs_blend_spaces_and_what_events_carry(self):
        write_spinner(self.folder / "two.gltf", {"slow": 2, "fast": 1})
        hit = {"frame": 0, "value": 35, "payload": "left"}
        self.bake("--spring", "rotor", model="two.gltf",
                  clips={"slow": {"events": {"hit": [hit]}}, "fast": {}},
                  blend_spaces={"spin": {"clips": {"slow": 1, "fast": 2.5}}})
        info = json.loads(self.marrow("info", "a.marrow", "--json").stdout)
        self.assertEqual(info["springs"], [{"name": "rotor"}])
        self.assertGreater(info["capsules"], 0)
        self.assertEqual(info["clips"][0]["events"],
                         [{"name": "hit", "time_seconds": 0, "value": 35, "payload": "left"}])
        self.assertEqual([(clip["name"], clip["position"])
                          for clip in info["blend_spaces"][0]["clips"]],
                         [("slow", [1]), ("fast", [2.5])])
        self.assertRegex(
            self.marrow("info", "a.marrow").stdout,
            r"Blend space spin.*\n +slow +1\.000.*\n +fast +2\.500.*\n\nSprings\n +rotor")


if __name__ == "__main__":
    unittest.main()
