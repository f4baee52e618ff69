// A glTF of three upright panels, whose materials have every kind of map between them.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FIXTURES } from "../support/fixtures.js";

const SIDE = 32;

/** An uncompressed TGA, in rows from the top. `paint` gives RGBA from 0 to 1. */
function tga(paint: (u: number, v: number) => number[]): Uint8Array {
    const bytes = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, SIDE, 0, SIDE, 0, 32, 0x28];
    for (let i = 0; i < SIDE * SIDE; i++) {
        const [r, g, b, a = 1] = paint((i % SIDE) / SIDE, Math.floor(i / SIDE) / SIDE);
        bytes.push(...[b, g, r, a].map((value) => Math.round(255 * value)));
    }
    return Uint8Array.from(bytes);
}

const IMAGES = {
    "color.tga": tga((u, v) => [u, v, 1 - u * v, Math.hypot(u - 0.3, v - 0.3) < 0.2 ? 0.2 : 1]),
    "normal.tga": tga((u, v) => [0.5 + 0.3 * Math.sin(9 * u), 0.5 + 0.3 * Math.sin(14 * v), 0.9]),
    "packed.tga": tga((u, v) => [0.3 + 0.7 * v, 0.3 + 0.6 * u, v < 0.3 ? 1 : 0]),
    "shine.tga": tga((u, v) => [v, 1 - v, 0.5, 1 - u]),
};
const [COLOR, NORMAL, PACKED, SHINE] = [0, 1, 2, 3].map((index) => ({ index }));

const MATERIALS = [
    {
        alphaMode: "MASK",
        doubleSided: true,
        pbrMetallicRoughness: {
            baseColorTexture: COLOR,
            metallicRoughnessTexture: PACKED,
            metallicFactor: 0.7,
        },
        normalTexture: { ...NORMAL, scale: 1.5 },
        occlusionTexture: { ...PACKED, strength: 0.8 },
        emissiveFactor: [0.4, 0.1, 0],
        emissiveTexture: {
            ...SHINE,
            extensions: {
                KHR_texture_transform: { offset: [0.25, 0.5], rotation: 0.5, scale: [2, 3] },
            },
        },
    },
    {
        alphaMode: "BLEND",
        pbrMetallicRoughness: { baseColorTexture: COLOR, baseColorFactor: [1, 0.5, 0.5, 0.8] },
        extensions: { KHR_materials_unlit: {} },
    },
    {
        extensions: {
            KHR_materials_pbrSpecularGlossiness: {
                diffuseFactor: [0.2, 0.3, 0.6, 1],
                glossinessFactor: 0.9,
                specularGlossinessTexture: SHINE,
            },
        },
    },
];

/** Writes it beside its images, and gives its path. */
export function writePainted(): string {
    const corners = [
        [0, 0],
        [1, 0],
        [1, 1],
        [0, 0],
        [1, 1],
        [0, 1],
    ];
    const lists = [
        corners.map(() => [0, 0, 1]),
        corners.map(([x, y]) => [x, 1 - y]),
        corners.map(([x, y]) => [1, 1 - x / 2, 1 - y / 2, 1]),
        ...MATERIALS.map((_, i) => corners.map(([x, y]) => [x - 0.6, 0.4 * (y + i), 0])),
    ];
    const buffers = lists.map((list) => Buffer.from(Float32Array.from(list.flat()).buffer));
    const attributes = { NORMAL: 0, TEXCOORD_0: 1, COLOR_0: 2 };
    const gltf = {
        asset: { version: "2.0" },
        scenes: [{ nodes: [0] }],
        nodes: [{ name: "panels", mesh: 0 }],
        meshes: [
            {
                primitives: MATERIALS.map((_, i) => ({
                    attributes: { ...attributes, POSITION: 3 + i },
                    material: i,
                })),
            },
        ],
        accessors: lists.map((list, i) => ({
            bufferView: i,
            componentType: 5126,
            count: list.length,
            type: `VEC${list[0].length}`,
        })),
        bufferViews: buffers.map(({ length }, i) => ({ buffer: i, byteLength: length })),
        buffers: buffers.map((bytes) => ({
            byteLength: bytes.length,
            uri: `data:application/octet-stream;base64,${bytes.toString("base64")}`,
        })),
        materials: MATERIALS,
        textures: Object.keys(IMAGES).map((_, source) => ({ source })),
        images: Object.keys(IMAGES).map((uri) => ({ uri })),
    };
    mkdirSync(FIXTURES, { recursive: true });
    for (const [name, bytes] of Object.entries(IMAGES)) writeFileSync(join(FIXTURES, name), bytes);
    writeFileSync(join(FIXTURES, "painted.gltf"), JSON.stringify(gltf));
    return join(FIXTURES, "painted.gltf");
}
