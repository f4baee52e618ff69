// Expected values are from samples/models/README.md and ranger.json, and from Blender.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Animator, Asset, Crowd, initialize, Pose, readRuntimeStatistics } from "marrow";
import { bakeRanger, make, RELEASED } from "../support/fixtures.js";
import { assertNear } from "../support/near.js";
import { SAMPLES } from "../support/paths.js";
import { assertSkinIs } from "./reference.js";

const path = await bakeRanger();
const bytes = readFileSync(path);
const ranger = await Asset.load(path);
const MODEL = join(SAMPLES, "ranger.fbx");

function names(list: readonly { name: string }[]): string[] {
    return list.map(({ name }) => name);
}

test("an asset describes what was baked", () => {
    assert.deepEqual(names(ranger.clips), ["idle", "walk", "jog", "wave", "wave_additive"]);
    assert.deepEqual(names(ranger.meshes).sort(), ["lantern", "ranger"]);
    assert.deepEqual(names(ranger.morphs), ["blink", "smile"]);
    assert.deepEqual(names(ranger.masks), ["upper_body"]);
    assert.deepEqual(names(ranger.joints.filter((joint) => joint.isSocket)).sort(), [
        "hand_r",
        "head",
    ]);
    assert.equal(ranger.joints[ranger.findJoint("head")].parent, ranger.findJoint("neck"));
    assert.equal(ranger.joints[0].parent, null);
    assert.deepEqual([ranger.metersPerUnit, ranger.uvSetCount, ...ranger.forward], [1, 1, 0, 0, 1]);
    assertNear(ranger.bounds.max[1] - ranger.bounds.min[1], 1.75, 0.02);
    assert.equal(ranger.lods.length, 4);
    assert.equal(ranger.lods[0].triangleCount, 7598 + 352);

    const walk = ranger.clips[1];
    assert.deepEqual(
        [walk.loops, walk.hasRootMotion, walk.additive, walk.frameCount],
        [true, true, false, 33],
    );
    assertNear(
        [walk.duration, walk.framesPerSecond, walk.travelPerSecond],
        [32 / 30, 30, 1.2],
        1e-3,
    );
    assertNear(
        walk.events.map(({ time }) => time),
        [0, 16 / 30],
        1e-6,
    );
    assert.ok(ranger.clips[4].additive);

    const [move] = ranger.blendSpaces;
    assert.deepEqual([move.name, move.byVelocity, move.dimensions], ["move", true, 1]);
    assertNear(
        move.points.flatMap(({ clip, x }) => [clip, x]),
        [0, 0, 1, 1.2, 2, 2.7],
        0.01,
    );
});

test("an asset gives its indices, UVs and embedded image", () => {
    const indices = ranger.readIndices();
    assert.equal(indices.length, 3 * (7598 + 352));
    assert.ok(Math.max(...indices) < ranger.lods[0].vertexCount);
    const uvs = ranger.readUvs();
    assert.equal(uvs.length, 2 * ranger.lods[0].vertexCount);
    assert.ok(uvs.every((value) => value >= 0 && value <= 1) && new Set(uvs).size > 100);
    const image = ranger.readImage(ranger.materials[0].maps.baseColor?.texture ?? -1);
    assert.ok(image && readFileSync(join(SAMPLES, "ranger.png")).equals(image));
});

test("a pose is skinned as Blender skins it, morphs included", () => {
    const pose = new Pose(ranger);
    assertSkinIs(pose.skin(), "rest");
    assertSkinIs(pose.sample("wave", 1.1).skin(), "wave_33");
    assertSkinIs(pose.sample("idle", 2).skin(), "idle_60");
    assertNear(Math.hypot(...pose.skin(2).subarray(3, 6)), 1, 1e-3);
    assert.throws(() => {
        assertSkinIs(pose.skin(), "wave_33");
    });
});

test("a ray meets the joint that it is aimed at", () => {
    const pose = new Pose(ranger);
    const height = pose.getJointMatrix("head", new Float32Array(16))[13] + 0.08;
    const hit = pose.raycast({ x: 0, y: height, z: 5 }, { x: 0, y: 0, z: -2 });
    assert.equal(hit?.joint, ranger.findJoint("head"));
    assertNear(hit.point, [0, height, 5 - hit.distance], 1e-4);
    assertNear(hit.distance, 4.9, 0.1);
    assert.equal(pose.raycast({ x: 0, y: 2, z: 5 }, { x: 0, y: 0, z: -1 }), null);
});

test("a file loads from a path, a URL, a buffer or a view into one", async () => {
    const padded = new Uint8Array(bytes.length + 3);
    padded.set(bytes, 3);
    for (const source of [pathToFileURL(path), padded.slice(3).buffer, padded.subarray(3)])
        assert.deepEqual((await Asset.load(source)).clips, ranger.clips);
});

test("a bad file throws its cause and leaves nothing allocated", async () => {
    const before = readRuntimeStatistics().allocatedBytes;
    const damaged = Uint8Array.from(bytes);
    damaged[damaged.length >> 1] ^= 1;
    await assert.rejects(Asset.load(MODEL), { name: "MarrowError", code: "NOT_MARROW" });
    await assert.rejects(Asset.load(bytes.subarray(0, 5000)), {
        code: "TRUNCATED",
        message: /5000/,
    });
    await assert.rejects(Asset.load(new Uint8Array(0)), { name: "MarrowError" });
    await assert.rejects(Asset.load(damaged), { code: "CORRUPT" });
    await assert.rejects(Asset.load("absent.marrow"), {
        code: "SYSTEM",
        message: /absent\.marrow/,
    });
    await assert.rejects(Asset.load("data:text/html,<!DOCTYPE html><title>Home</title>"), {
        code: "NOT_MARROW",
        message: /^data:.* is a web page/,
    });
    await assert.rejects(Asset.load({} as string), { code: "ARGUMENT" });
    await assert.rejects(Asset.load(join(RELEASED, "character-zstd.marrow")), {
        code: "UNSUPPORTED",
        message: /without --zstd/,
    });
    assert.equal(readRuntimeStatistics().allocatedBytes, before);
});

test("options that come too late are refused", async () => {
    await assert.rejects(initialize({ workers: 0 }), { code: "STATE" });
});

test("a part and a library make the whole character again", async () => {
    const files = await Promise.all([
        make("body.marrow", "bake", MODEL, "--mesh", "ranger", "--clip", "jog", "--socket", "*"),
        make("lantern.marrow", "bake", MODEL, "--mesh", "lantern", "--clip", "jog"),
        make("moves.marrow", "bake", "--character", MODEL, join(SAMPLES, "ranger@wave.fbx")),
    ]);
    const [body, lantern, moves] = await Promise.all(files.map((file) => Asset.load(file)));
    const whole = body.attach([{ asset: lantern }]).link(moves);
    assert.deepEqual(names(whole.meshes), ["ranger", "lantern"]);
    assert.deepEqual(names(whole.clips), ["jog", "wave"]);
    assertSkinIs(new Pose(whole).sample("wave", 1.1).skin(), "wave_33");
    assertSkinIs(
        new Pose(body.attach([{ asset: lantern }]).link(moves, { scale: "auto" }))
            .sample("wave", 0.3)
            .skin(),
        "wave_9",
    );

    // At rest the head has the model's axes.
    const hat = body.attach([{ asset: lantern, joint: "head", translation: [0, 3, 0] }]);
    const head = new Pose(body).getJointMatrix("head", new Float32Array(16))[13];
    assertNear(hat.bounds.max[1], head + 3 + lantern.bounds.max[1], 0.02);

    assert.throws(() => body.attach([{ asset: lantern, joint: "tail" }]), /tail/);
    assert.throws(() => body.link(moves, { scale: 0 }), /scale is 0/);
    const otherAxes = await Asset.load(join(RELEASED, "dual.marrow"));
    assert.throws(() => otherAxes.link(moves), { code: "MISMATCH" });
});

test("objects may be disposed of in any order, and then refuse to be used", async () => {
    new Animator(ranger).play("walk", { transition: 0.1 }).dispose();
    const before = readRuntimeStatistics().allocatedBytes;
    const asset = await Asset.load(bytes);
    const [pose, animator, crowd] = [
        new Pose(asset),
        new Animator(asset),
        new Crowd(asset, { capacity: 2 }),
    ];
    const instance = crowd.spawn();
    asset.dispose();
    asset.dispose();
    assert.throws(() => new Pose(asset), { code: "STATE", message: /asset has been disposed of/ });
    // This would overwrite the asset, had it been freed.
    const other = await Asset.load(join(RELEASED, "dual.marrow"));
    assertSkinIs(animator.play("wave", { time: 1.1 }).evaluate(pose).skin(), "wave_33");
    crowd.spawn().play("walk", { transition: 0.2 });
    crowd.update(0.1);

    for (const each of [pose, animator, crowd, other]) each[Symbol.dispose]();
    assert.equal(readRuntimeStatistics().allocatedBytes, before);
    const uses = [
        () => pose.skin(),
        () => animator.advance(1),
        () => crowd.spawn(),
        () => instance.play(0),
    ];
    for (const use of uses) assert.throws(use, { code: "STATE" });
});
