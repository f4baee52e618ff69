"""The ways in which tools name and hang a body's joints."""
import re
from collections.abc import Callable, Sequence

from bodies import FINGERS


def style(trunk: str, limbs: str, finger: Callable[[int, int], str],
          sides: Sequence[str]) -> Callable[[str], str]:
    """Names in one tool's way. `trunk` and `limbs` go in the order of the two lists below."""
    plain = dict(zip(["hips", "spine0", "spine1", "spine2", "neck0", "head"], trunk.split(",")))
    sided = dict(
        zip([
            "clavicle", "arm", "forearm", "hand", "thigh", "shin", "foot", "toes", "armtwist",
            "forearmtwist"], limbs.split(",")))

    def name(part: str) -> str:
        stem, _, side = part.partition("_")
        if part in plain:
            return plain[part]
        if stem not in sided:
            kind, joint, _ = re.split(r"(\d|tip)", stem)
            return finger((["thumb"] + FINGERS).index(kind),
                          3 if joint == "tip" else int(joint)).format(sides[side == "r"])
        return sided[stem].format(sides[side == "r"])

    return name


DIGITS = ["Thumb", "Index", "Middle", "Ring", "Pinky"]
STYLES = {
    "Biped": style(
        "Bip001 Pelvis,Bip001 Spine,Bip001 Spine1,Bip001 Spine2,Bip001 Neck,Bip001 Head",
        "Bip001 {} Clavicle,Bip001 {} UpperArm,Bip001 {} Forearm,Bip001 {} Hand,Bip001 {} Thigh,"
        "Bip001 {} Calf,Bip001 {} Foot,Bip001 {} Toe0,Bip001 {}UpArmTwist,Bip001 {} ForeTwist",
        lambda finger, joint: f"Bip001 {{}} Finger{finger}{['', 1, 2, 'Nub'][joint]}", "LR"),
    "CAT": style(
        "CATRigHub001,CATRigSpine1,CATRigSpine2,CATRigHub002,CATRigSpine,CATRigHub003",
        "CATRig{}ArmCollarbone,CATRig{}Arm1,CATRig{}Arm2,CATRig{}ArmPalm,CATRig{}Leg1,CATRig{}Leg2,"
        "CATRig{}LegAnkle,CATRig{}LegDigit11,CATRig{}Arm12,CATRig{}Arm22",
        lambda finger, joint: f"CATRig{{}}ArmDigit{finger + 1}{joint + 1}", "LR"), "Mixamo": style(
            "rig:Hips,rig:Spine,rig:Spine1,rig:Spine2,rig:Neck,rig:Head",
            "rig:{}Shoulder,rig:{}Arm,rig:{}ForeArm,rig:{}Hand,rig:{}UpLeg,rig:{}Leg,rig:{}Foot,"
            "rig:{}ToeBase,rig:{}ArmRoll,rig:{}ForeArmRoll",
            lambda finger, joint: f"rig:{{}}Hand{DIGITS[finger]}{joint + 1}", ["Left", "Right"]),
    "Unreal": style(
        "pelvis,spine_01,spine_02,spine_03,neck_01,head",
        "clavicle_{},upperarm_{},lowerarm_{},hand_{},thigh_{},calf_{},foot_{},ball_{},"
        "upperarm_twist_01_{},lowerarm_twist_01_{}",
        lambda finger, joint: f"{DIGITS[finger].lower()}_0{joint + 1}_{{}}", "lr"),
    "Unity": style(
        "Hips,Spine,Chest,UpperChest,Neck,Head",
        "{} Shoulder,{} Upper Arm,{} Lower Arm,{} Hand,{} Upper Leg,{} Lower Leg,{} Foot,{} Toes,"
        "{} Upper Arm Twist,{} Lower Arm Twist", lambda finger, joint:
        f"{{}} {DIGITS[finger]} {['Proximal', 'Intermediate', 'Distal', 'Tip'][joint]}",
        ["Left", "Right"]), "Rigify": style(
            "DEF-spine,DEF-spine.001,DEF-spine.002,DEF-spine.003,DEF-spine.004,DEF-spine.005",
            "DEF-shoulder.{},DEF-upper_arm.{},DEF-forearm.{},DEF-hand.{},DEF-thigh.{},DEF-shin.{},"
            "DEF-foot.{},DEF-toe.{},DEF-upper_arm.{}.001,DEF-forearm.{}.001",
            lambda finger, joint: f"DEF-f_{DIGITS[finger].lower()}.0{joint + 1}.{{}}", "LR")}
# As 3ds Max's Biped, King-like toys and Rigify hang their joints.
BIPED = {"thigh_l": "spine0", "thigh_r": "spine0", "clavicle_l": "neck0", "clavicle_r": "neck0"}
LOOSE_FEET = {"foot_l": "", "foot_r": ""}
TWISTS_IN_LINE = {
    "forearm_l": "armtwist_l", "hand_l": "forearmtwist_l", "forearm_r": "armtwist_r",
    "hand_r": "forearmtwist_r"}
