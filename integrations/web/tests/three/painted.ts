// Upright panels, whose materials have every kind of map between them.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FIXTURES } from "../support/fixtures.js";
import { writeAccessors } from "../support/gltf.js";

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

/** Writes a glTF of three panels beside its images, and gives its path. */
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
    const attributes = { NORMAL: 0, TEXCOORD_0: 1, COLOR_0: 2 };
    const gltf = {
        ...writeAccessors(lists),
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
        materials: MATERIALS,
        textures: Object.keys(IMAGES).map((_, source) => ({ source })),
        images: Object.keys(IMAGES).map((uri) => ({ uri })),
    };
    return writeWithImages("painted.gltf", JSON.stringify(gltf), IMAGES);
}

/** One panel, with the maps that only FBX has: opacity and heights. */
export function writeCarved(): string {
    const images = {
        "tint.tga": tga((u, v) => [u, v, 0.7, u < 0.5 ? 0.6 : 1]),
        "opacity.tga": tga((u, v) => grey(0.5 + 0.5 * Math.cos(3 * u * v))),
        "heights.tga": tga((u, v) =>
            grey(Math.sin(4 * Math.PI * u) * Math.sin(6 * Math.PI * v) > 0 ? 1 : 0),
        ),
    };
    const slots = ["DiffuseColor", "TransparentColor", "Bump"];
    const textures = Object.keys(images).map(
        (name, i) => `Texture: ${10 + i}, "Texture::${name}", "" {\nRelativeFilename: "${name}"\n}`,
    );
    const fbx = `; FBX 7.4.0 project file
        FBXHeaderExtension: {
            FBXVersion: 7400
        }
        Objects: {
            Model: 1, "Model::panel", "Mesh" {
            }
            Geometry: 2, "Geometry::panel", "Mesh" {
                Vertices: *12 { a: -60,0,0,40,0,0,40,120,0,-60,120,0 }
                PolygonVertexIndex: *4 { a: 0,1,2,-4 }
                LayerElementUV: 0 {
                    MappingInformationType: "ByPolygonVertex"
                    ReferenceInformationType: "Direct"
                    UV: *8 { a: 0,0,1,0,1,1,0,1 }
                }
            }
            Material: 3, "Material::carved", "" {
            }
            ${textures.join("\n")}
        }
        Connections: {
            C: "OO",1,0
            C: "OO",2,1
            C: "OO",3,1
            ${slots.map((slot, i) => `C: "OP",${10 + i},3,"${slot}"`).join("\n")}
        }`;
    return writeWithImages("carved.fbx", fbx, images);
}

function grey(level: number): number[] {
    return [level, level, level];
}

function writeWithImages(name: string, text: string, images: Record<string, Uint8Array>): string {
    mkdirSync(FIXTURES, { recursive: true });
    for (const [image, bytes] of Object.entries(images))
        writeFileSync(join(FIXTURES, image), bytes);
    writeFileSync(join(FIXTURES, name), text);
    return join(FIXTURES, name);
}
