// "marrow/baker" in Node. tests/page runs it in a browser.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Asset, Pose } from "marrow";
import {
    bake,
    BakeError,
    type BakeMessage,
    type BakeProgress,
    countTriangles,
    exportGlb,
} from "marrow/baker";
import { assertSkinIs } from "../runtime/reference.js";
import { SAMPLES } from "../support/paths.js";
import { makeSpinner, readGlb, renameNodes, validateGlb } from "./gltf.js";

const RANGER = join(SAMPLES, "ranger.fbx");
const WAVE = join(SAMPLES, "ranger@wave.fbx");
const IMAGE = readFileSync(join(SAMPLES, "ranger.png"));
/** samples/models/README.md gives these. */
const RANGER_TRIANGLES = 7598 + 352;
const DRACO = "/usr/share/assimp/models/glTF2/draco/2CylinderEngine.gltf";

const progress: BakeProgress[] = [];
const ranger = await bake(
    { model: RANGER, clip_files: [WAVE], clips: { walk: {}, wave: {} } },
    { onProgress: (step) => progress.push(step) },
);

async function inPose<T>(
    bytes: Uint8Array,
    clip: string,
    time: number,
    use: (pose: Pose) => T,
): Promise<T> {
    const asset = await Asset.load(bytes);
    const pose = new Pose(asset).sample(clip, time);
    try {
        return use(pose);
    } finally {
        pose.dispose();
        asset.dispose();
    }
}

test("a bake from the disk moves the skin as Blender does", async () => {
    await inPose(ranger.bytes, "walk", 0.8, (pose) => {
        assertSkinIs(pose.skin(), "walk_24");
    });
    await inPose(ranger.bytes, "wave", 1.1, (pose) => {
        assertSkinIs(pose.skin(), "wave_33");
    });
    assert.deepEqual(ranger.inputs, [RANGER, WAVE]);
});

test("progress goes through the stages in order, and never falls", () => {
    assert.deepEqual(
        [...new Set(progress.map(({ stage }) => stage))],
        ["reading", "meshes", "clips", "writing"],
    );
    const fractions = progress
        .filter(({ stage }) => stage === "clips")
        .map(({ fraction }) => fraction);
    assert.deepEqual(
        fractions,
        [...fractions].sort((a, b) => a - b),
    );
    assert.equal(fractions.at(-1), 1);
});

test("a clip of a rig with other names is retargeted, and a note says so", async () => {
    const files = {
        "ranger.fbx": readFileSync(RANGER),
        "other.glb": renameNodes((await exportGlb(ranger.bytes)).bytes),
    };
    const heard: BakeMessage[] = [];
    const { bytes, messages } = await bake(
        { model: "ranger.fbx", clip_files: ["other.glb"], clips: { wave: {} } },
        { files, onMessage: (message) => heard.push(message) },
    );
    assert.deepEqual(heard, messages);
    assert.ok(messages.some(({ level, text }) => level === "note" && text.includes("retargeted")));
    const findHand = (pose: Pose) =>
        pose.getJointMatrix("hand_r", new Array<number>(16)).slice(12, 15);
    const got = await inPose(bytes, "wave", 1.1, findHand);
    const wanted = await inPose(ranger.bytes, "wave", 1.1, findHand);
    assert.ok(wanted[1] > 1.3, "the hand is raised");
    assert.ok(Math.hypot(...got.map((value, i) => value - wanted[i])) < 0.02);
});

test("files may be bytes, buffers or blobs, in an object, a map or a list", async () => {
    const source = makeSpinner();
    const recipe = { model: "a.gltf" };
    const { bytes } = await bake(recipe, { files: { "a.gltf": source } });
    await inPose(bytes, "spin", 1, (pose) => {
        const zs = pose.skin().filter((_, i) => i % 6 === 2);
        assert.ok(Math.abs(Math.min(...zs) + 1) < 1e-3);
    });
    const copy = new Uint8Array(source);
    assert.deepEqual(
        (await bake(recipe, { files: new Map([["a.gltf", copy.buffer]]) })).bytes,
        bytes,
    );
    assert.deepEqual((await bake(recipe, { files: [new File([copy], "a.gltf")] })).bytes, bytes);
    assert.equal(copy.length, source.length, "the caller keeps its buffer");
});

test("with files given, the disk is not read", async () => {
    await assert.rejects(bake({ model: RANGER }, { files: {} }), /cannot open "ranger.fbx"/);
});

test("a recipe's paths start from its folder, and a bare name stands for any folder", async () => {
    const files = {
        "recipes/a.json": Buffer.from('{"model": "../art/a.gltf", "textures": "embed"}'),
        "art/a.gltf": makeSpinner({ texture: "maps/Skin.PNG" }),
        "skin.png": IMAGE,
    };
    const asset = await Asset.load((await bake("recipes/a.json", { files })).bytes);
    assert.deepEqual(asset.readImage(0), new Uint8Array(IMAGE));
    asset.dispose();
});

test("a file in one folder does not stand in for its namesake in another", async () => {
    await assert.rejects(
        bake({ model: "b/a.gltf" }, { files: { "c/a.gltf": makeSpinner() } }),
        /cannot open/,
    );
    const twins = [new File([], "a.gltf"), new File([], "a.gltf")];
    await assert.rejects(
        bake({ model: "a.gltf" }, { files: twins }),
        /two files are named "a.gltf"/,
    );
});

test("extracted images come back by their paths", async () => {
    const files = {
        "a.gltf": makeSpinner({ texture: `data:image/png;base64,${IMAGE.toString("base64")}` }),
    };
    const { images } = await bake(
        { model: "a.gltf", output: "out/hero.marrow", textures: "extract" },
        { files },
    );
    assert.match([...images.keys()].join(), /^out\/hero\.\w+\.png$/);
    assert.deepEqual([...images.values()], [new Uint8Array(IMAGE)]);
});

test("bad input rejects with a BakeError that names the cause", async () => {
    const files = {
        "cut.fbx": readFileSync(RANGER).subarray(0, 5000),
        "empty.fbx": new Uint8Array(),
        "a.gltf": makeSpinner(),
    };
    for (const [recipe, cause] of [
        [{ model: "cut.fbx" }, /^cut\.fbx: .*truncated/],
        [{ model: "empty.fbx" }, /^empty\.fbx: is empty/],
        [{ model: "a.gltf", lod: 2 }, /"lods"/],
        [{}, /no model is named/],
    ] as const)
        await assert.rejects(bake(recipe, { files }), (error) => {
            assert.ok(error instanceof BakeError);
            assert.match(error.message, cause);
            assert.deepEqual(error.messages.at(-1), { level: "error", text: error.message });
            return true;
        });
});

test("a source that needs more memory than WebAssembly has is an error", async () => {
    // An accessor without a buffer view is all zeros, and needs no bytes in the file.
    const document = JSON.parse(makeSpinner().toString()) as { accessors: object[] };
    document.accessors[1] = { componentType: 5126, count: 140_000_000, type: "VEC2" };
    const files = { "a.gltf": Buffer.from(JSON.stringify(document)) };
    await assert.rejects(bake({ model: "a.gltf" }, { files }), {
        name: "BakeError",
        message: /out of memory/,
    });
});

test("aborting rejects with the signal's reason, and nothing is heard after it", async () => {
    const controller = new AbortController();
    const stages: string[] = [];
    const onProgress = ({ stage }: BakeProgress) => {
        stages.push(stage);
        controller.abort(new Error("enough"));
    };
    await assert.rejects(
        bake({ model: RANGER }, { signal: controller.signal, onProgress }),
        /enough/,
    );
    await assert.rejects(
        bake({ model: RANGER }, { signal: controller.signal, onProgress }),
        /enough/,
    );
    assert.deepEqual(stages, ["reading"]);
});

test("an exception from a callback rejects the bake", async () => {
    const onProgress = () => {
        throw new Error("mine");
    };
    await assert.rejects(bake({ model: RANGER }, { onProgress }), /mine/);
});

test("the export is valid glTF, with the images that the file names", async () => {
    const { bytes } = await exportGlb(ranger.bytes, { files: { "ranger.png": IMAGE } });
    assert.equal(await validateGlb(bytes), RANGER_TRIANGLES);
    assert.deepEqual(
        readGlb(bytes).animations?.map(({ name }) => name),
        ["walk", "wave"],
    );
    assert.ok(Buffer.from(bytes).includes(IMAGE));
});

test("a clip library is baked, and exported on a character", async () => {
    const files = { "a.gltf": makeSpinner(), "a@turn.gltf": makeSpinner() };
    const [character, library] = await Promise.all([
        bake({ model: "a.gltf" }, { files }),
        bake({ characters: ["a.gltf"], clip_files: ["a@turn.gltf"] }, { files }),
    ]);
    const { bytes } = await exportGlb(character.bytes, { library: library.bytes });
    assert.deepEqual(
        readGlb(bytes).animations?.map(({ name }) => name),
        ["spin", "turn"],
    );
});

test("the export refuses a damaged file and a LOD that is not there", async () => {
    await assert.rejects(exportGlb(ranger.bytes.slice(0, 1000)), BakeError);
    await assert.rejects(exportGlb(ranger.bytes, { lod: 1 }), /no LOD 1/);
    await assert.rejects(exportGlb(ranger.bytes, { lod: 0.5 }), RangeError);
});

test("counting triangles tells a character from a clip file", async () => {
    assert.deepEqual(await countTriangles([WAVE, RANGER]), [0, RANGER_TRIANGLES]);
    await assert.rejects(countTriangles([join(SAMPLES, "ranger.png")]), /is an image/);
});

test(
    "Draco is read",
    { skip: !existsSync(DRACO) && "assimp-testmodels is not installed" },
    async () => {
        interface Packed {
            nodes: { mesh?: number }[];
            meshes: { primitives: { indices: number }[] }[];
            accessors: { count: number }[];
        }
        const { nodes, meshes, accessors } = JSON.parse(readFileSync(DRACO, "utf8")) as Packed;
        const primitives = nodes.flatMap(({ mesh }) =>
            mesh === undefined ? [] : meshes[mesh].primitives,
        );
        const corners = primitives.reduce((sum, { indices }) => sum + accessors[indices].count, 0);
        assert.deepEqual(await countTriangles([DRACO]), [corners / 3]);
    },
);
