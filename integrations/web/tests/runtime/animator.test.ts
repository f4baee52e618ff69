// Expected values are from samples/models/README.md and ranger.json, and from Blender.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Animator, Asset, Pose } from "marrow";
import { bakeRanger } from "../support/fixtures.js";
import { assertNear } from "../support/near.js";
import { bakeTurner } from "../support/turner.js";
import { assertSkinIs } from "./reference.js";

const ranger = await Asset.load(await bakeRanger());
const pose = new Pose(ranger);

function locate(animator: Animator, joint: string): Float32Array {
    return animator.evaluate(pose).getJointMatrix(joint, new Float32Array(16)).subarray(12, 15);
}

function travel(animator: Animator, seconds: number): number {
    let distance = 0;
    for (let frame = 0; frame < 60 * seconds; frame++) distance += animator.advance(1 / 60).z;
    return distance;
}

test("a walk's pose and root motion add up to Blender's", () => {
    const animator = new Animator(ranger).play("walk");
    const { x, z, yaw } = animator.advance(0.8);
    assertNear([x, z, yaw], [0, 0.96, 0], 1e-3);
    assertSkinIs(animator.evaluate(pose).skin(), "walk_24", z);
});

test("time, speed and looping are as asked", () => {
    const animator = new Animator(ranger);
    assert.equal(animator.getState().clip, null);
    animator.play("wave", { time: 0.5, speed: 2, loop: false }).advance(0.25);
    assert.deepEqual(
        Object.entries(animator.getState()),
        Object.entries({ clip: 3, time: 1, duration: 2, speed: 2, share: 1, finished: false }),
    );
    animator.advance(5);
    assert.deepEqual([animator.getState().time, animator.getState().finished], [2, true]);
    animator.play("wave", { time: 0.5, speed: 0 }).advance(1);
    assert.equal(animator.getState().time, 0.5);
    animator.setTime(0.25).setSpeed(-1).advance(0.5);
    assertNear(animator.getState().time, 1.75, 1e-9);
    assertNear(animator.play("idle", { matchPhase: true }).getState().time, 3.5, 1e-9);
    assertSkinIs(animator.stop().evaluate(pose).skin(), "rest");
});

test("a fade and a transition both start where the pose was, and end on the new clip", () => {
    for (const options of [{ fade: 0.4 }, { transition: 0.4 }]) {
        const animator = new Animator(ranger).play("wave", { time: 1.1 });
        animator.play("idle", { time: 0.6, ...options });
        assertSkinIs(animator.evaluate(pose).skin(), "wave_33");
        animator.advance(0.5);
        assertSkinIs(animator.evaluate(pose).skin(), "idle_33");
    }
});

test("a masked layer moves the arm and leaves the legs", () => {
    const walker = new Animator(ranger).play("walk", { time: 0.2 });
    const waver = new Animator(ranger).play("walk", { time: 0.2 });
    waver.setLayer(1, { mask: "upper_body" }).play("wave", { layer: 1, time: 1.1 });
    assertNear(locate(waver, "foot_l"), locate(walker, "foot_l"), 1e-6);
    assert.ok(locate(waver, "hand_r")[1] > locate(walker, "hand_r")[1] + 0.4);
    waver.setLayer(1, { weight: 0 });
    assertNear(locate(waver, "hand_r"), locate(walker, "hand_r"), 1e-6);
});

test("a blend space travels at the speed that it is given", () => {
    const animator = new Animator(ranger).playBlendSpace("move", 2);
    assertNear(travel(animator, 2), 4, 0.02);
    assertNear(travel(animator.setBlendPosition(0.6), 2), 1.2, 0.02);
});

test("a blend takes the mean of its clips' durations", () => {
    const clips = [
        { clip: "walk", weight: 1 },
        { clip: "jog", weight: 3 },
    ];
    const animator = new Animator(ranger).playBlend(clips);
    assertNear(animator.getState().duration, (32 + 3 * 22) / 4 / 30, 1e-6);
    assertNear(travel(animator.setBlend([{ clip: "jog", weight: 1 }]), 1), 2.7, 0.01);
});

test("events arrive in order, and a handler may steer or throw", () => {
    const animator = new Animator(ranger).play("walk");
    const heard: unknown[] = [];
    animator.onEvent = ({ name, time, clip, weight, heaviestOfName, fadingOut }) => {
        heard.push([name, Math.round(30 * time), clip, weight, heaviestOfName, fadingOut]);
    };
    animator.advance(1.2);
    assert.deepEqual(
        heard,
        [0, 16, 0].map((frame) => ["footstep", frame, 1, 1, true, false]),
    );

    animator.onEvent = () => animator.advance(0);
    assert.throws(() => animator.advance(1), { code: "STATE", message: /may not advance/ });

    animator.onEvent = () => {
        animator.play("idle");
        throw new Error("from the handler");
    };
    assert.throws(() => animator.advance(1), /from the handler/);
    animator.advance(1);
    assert.equal(animator.getState().clip, 0);
});

test("a curve has its keyed value", async () => {
    const turner = await Asset.load(await bakeTurner());
    const animator = new Animator(turner).play("turn", { time: 0.25 });
    assert.deepEqual(turner.clips[0].curves, ["grip"]);
    assertNear([animator.getCurve("grip"), animator.getCurve("absent")], [0.25, 0], 1e-3);
});

test("saved playback carries on exactly, in the middle of a transition too", () => {
    const first = new Animator(ranger).play("jog").play("wave", { transition: 0.5 });
    first.advance(0.1);
    const second = new Animator(ranger).restore(first.save());
    for (const animator of [first, second]) animator.advance(0.1);
    assert.deepEqual(locate(second, "hand_r"), locate(first, "hand_r"));
    assert.throws(() => second.restore(new Uint8Array(40)), { code: "NOT_MARROW" });
    assert.equal(second.play("idle").restore(first.save().slice().buffer).getState().clip, 3);
    assert.throws(() => second.restore("" as unknown as Uint8Array), /give a Uint8Array/);
});

test("a bad argument throws its cause and changes nothing", () => {
    const animator = new Animator(ranger).play("jog", { time: 0.25 });
    const refusals: [() => unknown, RegExp][] = [
        [() => animator.play("Walk"), /no clip "Walk"; the asset has "idle", "walk"/],
        [() => animator.play(1.5), /no clip 1.5/],
        [() => animator.play(-1), /no clip -1/],
        [() => animator.play(undefined as unknown as string), /no clip undefined/],
        [() => animator.play("walk", { layer: NaN }), /layer is NaN/],
        [() => animator.play("walk", { layer: 4 }), /layer/],
        [() => animator.play("walk", { time: NaN }), /finite/],
        [() => animator.play("walk", { transition: -1 }), /lasts -1 seconds/],
        [() => animator.playBlendSpace("fly", 0), /no blend space "fly"/],
        [() => animator.setBlendPosition(1), /blend space/],
        [() => animator.advance(-1), /negative/],
    ];
    for (const [call, message] of refusals) assert.throws(call, { name: "MarrowError", message });
    assert.deepEqual([animator.getState().clip, animator.getState().time], [2, 0.25]);
});
