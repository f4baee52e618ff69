// Expected values are from samples/models/README.md and ranger.json, and from Blender.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { Asset, Crowd, type Instance, Pose, readRuntimeStatistics } from "marrow";
import { bakeRanger, RELEASED } from "../support/fixtures.js";
import { assertNear } from "../support/near.js";
import { assertSkinIs } from "./reference.js";

const ranger = await Asset.load(await bakeRanger());

function read(instance: Instance): Float32Array {
    const result = instance.getResult();
    assert.ok(result);
    return result.floats.slice(result.offset, result.offset + result.length);
}

test("each instance is skinned at its own time, as Blender skins it", () => {
    const crowd = new Crowd(ranger, { capacity: 2 });
    const waver = crowd.spawn().play("wave", { time: 0.3 });
    const walker = crowd.spawn().play("walk");
    crowd.update(0.8);
    assertSkinIs(read(waver), "wave_33");
    assertNear(walker.getMotion().z, 0.96, 1e-3);
    assertSkinIs(read(walker), "walk_24", 0.96);
});

test("a result can still be read after memory has grown", () => {
    const crowd = new Crowd(ranger, { capacity: 1 });
    const one = crowd.spawn().play("wave");
    crowd.update(1.1);
    const result = one.getResult();
    assert.ok(result);
    const { memoryBytes } = readRuntimeStatistics();
    new Crowd(ranger, { capacity: 200 }).dispose();
    assert.ok(readRuntimeStatistics().memoryBytes > memoryBytes);
    assertSkinIs(result.floats.slice(result.offset, result.offset + result.length), "wave_33");
});

test("a palette is the identity at rest, and joints are the pose's", () => {
    const crowd = new Crowd(ranger, { capacity: 1, output: "palette", joints: true });
    const one = crowd.spawn();
    crowd.update(0);
    assert.equal(read(one).length, 12 * ranger.lods[0].paletteCount);
    assertNear(read(one).subarray(0, 12), [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0], 1e-3);
    one.play("wave");
    crowd.update(1);
    const wanted = new Pose(ranger)
        .sample("wave", 1)
        .getJointMatrix("hand_r", new Float32Array(16));
    assertNear(one.getJointMatrix("hand_r", new Float32Array(16)) ?? [], wanted, 1e-6);
});

test("detail sets the LOD, the interval and sharing, and hiding ends results", () => {
    const crowd = new Crowd(ranger, { capacity: 3 });
    const slow = crowd.spawn().play("jog").setDetail({ lod: 2, interval: 4 });
    const twins = [0, 1].map(() => crowd.spawn().play("idle").setDetail({ shared: true }));
    const counters = new Set<number | undefined>();
    for (let frame = 0; frame < 48; frame++) {
        crowd.update(1 / 60);
        counters.add(slow.getResult()?.changeCounter);
    }
    assertNear(counters.size, 12, 1);
    assert.deepEqual(
        [slow.getResult()?.lod, read(slow).length],
        [2, 6 * ranger.lods[2].vertexCount],
    );
    assert.equal(twins[0].getResult()?.changeCounter, twins[1].getResult()?.changeCounter);
    slow.setVisible(false);
    crowd.update(0.1);
    assert.equal(slow.getResult(), null);
    assertNear(slow.getMotion().z, 0.27, 1e-3);
});

test("a preset sets a morph over the clip", () => {
    const crowd = new Crowd(ranger, { capacity: 2 });
    const [plain, smiling] = [crowd.spawn(), crowd.spawn().setPreset({ smile: 1 })];
    crowd.update(0);
    assert.notDeepEqual(read(smiling), read(plain));
    assertNear(read(smiling), new Pose(ranger).setMorphWeight("smile", 1).skin(), 1e-6);
});

test("a full crowd in transitions has room for every result", async () => {
    const dual = await Asset.load(join(RELEASED, "dual.marrow"));
    for (const output of ["palette", "vertices"] as const) {
        const crowd = new Crowd([dual, ranger], {
            capacity: 20,
            output,
            joints: true,
            overlap: true,
        });
        for (let i = 0; i < 20; i++) crowd.spawn(ranger).setPreset({ smile: 1, blink: 1 });
        for (let frame = 0; frame < 20; frame++) {
            for (const one of crowd.instances)
                if ((one.index + frame) % 3 === 0)
                    one.play(frame % 4, { transition: 1 }).setDetail({ lod: frame % 2 });
            crowd.update(1 / 60);
            assert.ok(crowd.instances.every((one) => one.getResult()));
        }
        crowd.dispose();
    }
});

test("an event goes to its own instance, whatever a handler removes and adds", () => {
    const crowd = new Crowd(ranger, { capacity: 3 });
    const [first, second, third] = ["walk", "walk", "jog"].map((clip) => crowd.spawn().play(clip));
    const heard: [Instance, number][] = [];
    crowd.onEvent = (instance, { clip }) => {
        heard.push([instance, clip]);
        assert.throws(
            () => {
                crowd.update(0);
            },
            { code: "STATE" },
        );
        if (instance !== first) return;
        second.dispose();
        assert.equal(crowd.spawn().index, second.index);
    };
    crowd.update(0.1);
    assert.deepEqual(
        heard.map(([{ index }, clip]) => [index, clip]),
        [
            [first.index, 1],
            [third.index, 2],
        ],
    );
    assert.equal(crowd.instances.length, 3);
    assert.ok(!crowd.instances.includes(second));
});

test("a crowd refuses what it has no room or data for", async () => {
    const crowd = new Crowd(ranger, { capacity: 1 });
    const one = crowd.spawn();
    crowd.update(0);
    const stranger = await Asset.load(join(RELEASED, "dual.marrow"));
    assert.throws(() => crowd.spawn(), { code: "LIMIT" });
    assert.throws(() => crowd.spawn(stranger), { code: "MISMATCH" });
    assert.throws(() => one.setDetail({ lod: 4 }), { code: "ARGUMENT" });
    assert.throws(() => one.getJointMatrix("head", []), /joints: true/);
    assert.throws(
        () => {
            crowd.update(NaN);
        },
        { code: "ARGUMENT" },
    );
    assert.throws(() => new Crowd(ranger, { capacity: 0 }), /capacity/);
    assert.throws(() => new Crowd(ranger, { capacity: 1e6 }), { code: "MEMORY" });
});
