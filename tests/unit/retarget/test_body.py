"""Finding the body in a rig, and the rig map that says it otherwise."""
import json
import os
import struct
import unittest
from pathlib import Path

from bodies import FINGERS, SIDES, Body, Quadruped, a_pose, dance, turn
from rigs import Rig, RigTest, edit_json
from styles import BIPED, LOOSE_FEET, STYLES, TWISTS_IN_LINE

MODELS = Path(os.environ.get("MARROW_MODELS", "absent"))


def right_map(rig):
    chains = {"spine": ["spine0", "spine1", "spine2"], "neck": ["neck0"], "head": ["head"]}
    twists = {}
    for side in ("left", "right"):
        sided = {
            "clavicle": ["clavicle"], "arm": ["arm", "forearm",
                                              "hand"], "leg": ["thigh", "shin", "foot", "toes"],
            **{finger: [f"{finger}{i}" for i in range(3)] for finger in ["thumb"] + FINGERS}}
        chains.update({
            f"{side}_{name}": [f"{part}_{side[0]}" for part in parts]
            for name, parts in sided.items()})
        twists.update({
            f"{side}_arm.upper": ["armtwist_" + side[0]],
            f"{side}_arm.lower": ["forearmtwist_" + side[0]]})
    return {"file": "hero.gltf", "hips": rig.names["hips"], "chains": rig.name_all(chains),
            "twists": rig.name_all(twists)}


class BodyTest(RigTest):
    maxDiff = None

    def find(self, *arguments):
        return json.loads(self.marrow("rig", *arguments).stdout)["rigs"][0]

    def assert_is_found(self, rig, **contents):
        rig.write(self.folder / "hero.gltf", **contents)
        self.assertEqual(self.find("hero.gltf"), right_map(rig))

    def test_each_tools_names_are_understood(self):
        for tool, names in STYLES.items():
            parents = {"Biped": BIPED, "Rigify": TWISTS_IN_LINE, "CAT": TWISTS_IN_LINE}.get(tool)
            with self.subTest(tool):
                self.assert_is_found(Rig(Body(twists=True), names, parents=parents))

    def test_names_are_not_needed(self):
        for seed, parents in enumerate([None, BIPED, LOOSE_FEET, TWISTS_IN_LINE]):
            with self.subTest(parents):
                self.assert_is_found(
                    Rig(Body(twists=True), int, a_pose, seed, parents, turn("y", 90 * seed)))

    def test_a_clip_file_needs_neither_names_nor_a_mesh(self):
        self.assert_is_found(Rig(Body(twists=True), int, seed=5), mesh=False, dance=(dance, 20))

    def test_wings_and_pigtails_are_no_arms_or_head(self):
        body = Body(twists=True)
        for side, x in SIDES.items():
            for kind, parent, step in (("wing", "spine2", [0.5 * x, 0.1, -0.1]),
                                       ("pigtail", "head", [0.1 * x, 0.12, 0])):
                for i in range(3):
                    offset = step if i else [value / 2 for value in step]
                    parent = body.add(f"{kind}{i}_{side}", parent, offset,
                                      [0.03, 0.03, 0.03], [-0.03, -0.03, -0.03])
        self.assert_is_found(Rig(body, int, seed=2))

    def test_vrm_says_it_itself(self):
        """The file calls the second joint of the spine its chest, and has no third."""
        rig = Rig(Body(fingers=False), int, seed=1).write(self.folder / "plain.gltf")
        bones = {"hips": "hips", "spine": "spine0", "chest": "spine1", "head": "head"}
        for side in ("left", "right"):
            for bone, part in (("UpperArm", "arm"), ("LowerArm", "forearm"), ("Hand", "hand"),
                               ("UpperLeg", "thigh"), ("LowerLeg", "shin"), ("Foot", "foot")):
                bones[side + bone] = f"{part}_{side[0]}"
        listed = {bone: {"node": rig.order.index(part)} for bone, part in bones.items()}
        for extension, stated in (("VRMC_vrm", listed), ("VRMC_vrm_animation", listed),
                                  ("VRM", [{"bone": bone, **entry}
                                           for bone, entry in listed.items()])):
            edit_json(
                self.folder / "plain.gltf", lambda file: file.update(extensions={
                    extension: {"humanoid": {"humanBones": stated}}}))
            chains = self.find("plain.gltf")["chains"]
            self.assertEqual(chains["spine"], [rig.names["spine0"], rig.names["spine1"]])
            self.assertEqual(chains["left_leg"],
                             [rig.names[part + "_l"] for part in ("thigh", "shin", "foot")])

    def test_real_rigs_give_the_same_limbs_when_their_names_are_numbers(self):
        for path in (MODELS / name for name in ("kaykit/Mage.glb", "quaternius/King.glb",
                                                "gdquest/mannequiny.glb")):
            if not path.exists():
                self.skipTest(f"{path} is absent")
            data = path.read_bytes()
            end = 20 + struct.unpack_from("<I", data, 12)[0]
            document = json.loads(data[20:end])
            names = [node.get("name") for node in document["nodes"]]
            for number, node in enumerate(document["nodes"]):
                node["name"] = str(number)
            document["animations"] = document.get("animations", [])[:1]
            text = json.dumps(document).encode()
            text += b" " * (-len(text) % 4)
            (self.folder / "hero.glb").write_bytes(
                struct.pack("<4s3I4s", b"glTF", 2, 20 + len(text) + len(data) -
                            end, len(text), b"JSON") + text + data[end:])
            named, numbered = self.find(str(path))["chains"], self.find("hero.glb")["chains"]
            for chain in ("left_arm", "right_arm", "left_leg", "right_leg", "spine", "head"):
                self.assertEqual([names[int(joint)] for joint in numbered[chain]], named[chain],
                                 path.name)

    def test_what_is_no_humanoid_is_refused_with_what_it_lacks(self):
        for body, cause in ((Body(legs=False), "no legs were found"), (Quadruped(), "four legs")):
            Rig(body, int, seed=1).write(self.folder / "hero.gltf")
            said = self.marrow("rig", "hero.gltf", status=1).stderr
            self.assertIn(cause, said)
            self.assertIn("--rig-map", said)

    def test_the_printed_map_is_taken_back_and_changes_nothing(self):
        Rig(Body(twists=True), int, a_pose, 1).write(self.folder / "hero.gltf")
        Rig(Body()).write(self.folder / "dance.gltf", mesh=False, dance=(dance, 20))
        (self.folder / "map.json").write_text(self.marrow("rig", "hero.gltf", "dance.gltf").stdout)
        self.bake("hero.gltf", "dance.gltf")
        self.bake("hero.gltf", "dance.gltf", "--rig-map", "map.json", "--depfile", "out.d",
                  output="mapped.marrow")
        self.assertEqual(*(self.pose(file, "--clip", "dance", "--time", "0.3")
                           for file in ("out.marrow", "mapped.marrow")))
        self.assertIn("map.json", (self.folder / "out.d").read_text())

    def test_a_map_without_hips_corrects_only_what_it_names(self):
        rig = Rig(Body(twists=True)).write(self.folder / "hero.gltf")
        (self.folder / "map.json").write_text(
            json.dumps({"rigs": [{"chains": {"neck": [], "head": ["neck0"]}}]}))
        expected = right_map(rig)
        expected["chains"]["head"] = expected["chains"].pop("neck")
        self.assertEqual(self.find("hero.gltf", "--rig-map", "map.json"), expected)

    def test_a_correction_for_one_file_leaves_the_others_alone(self):
        for name in ("hero.gltf", "twin.gltf"):
            Rig(Body()).write(self.folder / name)
        rigs = [{"file": "hero.gltf", "chains": {"head": []}}, {"file": "twni.gltf", "chains": {}}]
        (self.folder / "map.json").write_text(json.dumps({"rigs": rigs}))
        result = self.marrow("rig", "hero.gltf", "twin.gltf", "--rig-map", "map.json")
        self.assertEqual(["head" in rig["chains"] for rig in json.loads(result.stdout)["rigs"]],
                         [False, True])
        self.assertIn('"twni.gltf", and fits none', result.stderr)

    def test_a_faulty_map_is_refused_with_its_fault(self):
        Rig(Body()).write(self.folder / "hero.gltf")
        Rig(Body(), int, seed=1).write(self.folder / "dance.gltf", dance=(dance, 2))
        for text, cause in (
            ("", "is empty"), ("{", "not valid JSON"), ("[]", "an object"), ("{}", '"rigs"'),
            ('{"rigs": [{"chain": {}}]}',
             'did you mean "chains"'), ('{"rigs": [{"chains": {"head": "head"}}]}', "lists"),
            ('{"rigs": [{"file": "hero.gltf", "chains": {"head": ["hed"]}}]}',
             'did you mean "head"'),
            ('{"rigs": [{"file": "hero.gltf", "chains": {"head": [999]}}]}', "no joint 999"),
            ('{"rigs": [{"file": "hero.gltf", "chains": {"head": ["neck0"]}}]}',
             "twice"), ('{"rigs": [{"file": "hero.gltf", "twists": {"head.upper": ["neck0"]}}]}',
                        "no bone of an arm"),
            ('{"rigs": [{"file": "heor.gltf", "chains": {"head": ["hed"]}}]}',
             "fits none"), ('{"rigs": [{"chains": {"head": ["hed"]}}]}', "fits none")):
            (self.folder / "map.json").write_text(text)
            self.assertIn(cause,
                          self.bake("hero.gltf", "dance.gltf", "--rig-map", "map.json", status=1),
                          text)
        self.assertIn("absent.json",
                      self.bake("hero.gltf", "dance.gltf", "--rig-map", "absent.json", status=1))


if __name__ == "__main__":
    unittest.main()
