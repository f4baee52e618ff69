// Small glTF files to bake, and the Khronos validator for what comes out.
import assert from "node:assert/strict";
import { createRequire } from "node:module";

export interface Spinner {
    clip?: string;
    /** The path of an image for its material. */
    texture?: string;
    /** Without one, it is a clip file. */
    hasMesh?: boolean;
}

/** A triangle with a corner at (1, 0, 0), whose clip turns it a quarter about Y in a second. */
export function makeSpinner({ clip = "spin", texture, hasMesh = true }: Spinner = {}): Buffer {
    const half = Math.SQRT1_2;
    const arrays = [
        { type: "VEC3", count: 3, numbers: [1, 0, 0, 0, 2, 0, -1, 0, 0] },
        { type: "VEC2", count: 3, numbers: [1, 1, 0.5, 0, 0, 1] },
        { type: "SCALAR", count: 2, numbers: [0, 1] },
        { type: "VEC4", count: 2, numbers: [0, 0, 0, 1, 0, half, 0, half] },
    ];
    const buffers = arrays.map(({ numbers }) => Buffer.from(new Float32Array(numbers).buffer));
    const document = {
        asset: { version: "2.0" },
        scenes: [{ nodes: [0] }],
        nodes: [{ name: "rotor", mesh: hasMesh ? 0 : undefined }],
        meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
        materials: [
            {
                pbrMetallicRoughness: {
                    metallicFactor: 0,
                    baseColorTexture: texture && { index: 0 },
                },
            },
        ],
        ...(texture && { textures: [{ source: 0 }], images: [{ uri: texture }] }),
        animations: [
            {
                name: clip,
                samplers: [{ input: 2, output: 3 }],
                channels: [{ sampler: 0, target: { node: 0, path: "rotation" } }],
            },
        ],
        buffers: buffers.map((bytes) => ({
            byteLength: bytes.length,
            uri: `data:application/octet-stream;base64,${bytes.toString("base64")}`,
        })),
        bufferViews: buffers.map((bytes, buffer) => ({ buffer, byteLength: bytes.length })),
        accessors: arrays.map(({ type, count }, bufferView) => ({
            bufferView,
            componentType: 5126,
            count,
            type,
        })),
    };
    return Buffer.from(JSON.stringify(document));
}

export interface Document {
    nodes: { name: string }[];
    animations?: { name: string }[];
    images?: unknown[];
}

export function readGlb(bytes: Uint8Array): Document {
    const glb = Buffer.from(bytes);
    return JSON.parse(glb.toString("utf8", 20, 20 + glb.readUInt32LE(12))) as Document;
}

/** As another rig would have it: no node keeps its name. */
export function renameNodes(bytes: Uint8Array): Buffer {
    const glb = Buffer.from(bytes);
    const document = readGlb(glb);
    document.nodes.forEach((node, i) => (node.name = `bone${i}`));
    const text = JSON.stringify(document);
    const json = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
    const renamed = Buffer.concat([
        glb.subarray(0, 20),
        json,
        glb.subarray(20 + glb.readUInt32LE(12)),
    ]);
    renamed.writeUInt32LE(renamed.length, 8);
    renamed.writeUInt32LE(json.length, 12);
    return renamed;
}

interface Validator {
    validateBytes(
        bytes: Uint8Array,
    ): Promise<{ issues: { numErrors: number }; info: { totalTriangleCount: number } }>;
}

/** Gives the number of triangles that the validator counts. */
export async function validateGlb(bytes: Uint8Array): Promise<number> {
    const validator = createRequire(import.meta.url)("gltf-validator") as Validator;
    const { issues, info } = await validator.validateBytes(new Uint8Array(bytes));
    assert.equal(issues.numErrors, 0, JSON.stringify(issues));
    return info.totalTriangleCount;
}
