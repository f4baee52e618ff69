"""Springs through the command's flags."""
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


if __name__ == "__main__":
    unittest.main()
