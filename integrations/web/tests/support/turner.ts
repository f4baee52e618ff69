// A triangle that goes round a quarter of a circle in a second: from the origin, facing +z, to
// (2, 0, 2), facing +x. Meanwhile its curve "grip" rises from 0 to 1.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FIXTURES, make } from "./fixtures.js";
import { writeAccessors } from "./gltf.js";

export function bakeTurner(): Promise<string> {
    const times = Array.from({ length: 31 }, (_, frame) => frame / 30);
    const angles = times.map((time) => (time * Math.PI) / 2);
    const pointer = { KHR_animation_pointer: { pointer: "/nodes/0/extras/grip" } };
    const targets = [
        { node: 0, path: "translation" },
        { node: 0, path: "rotation" },
        { path: "pointer", extensions: pointer },
    ];
    const gltf = {
        ...writeAccessors([
            times.map((time) => [time]),
            angles.map((angle) => [2 - 2 * Math.cos(angle), 0, 2 * Math.sin(angle)]),
            angles.map((angle) => [0, Math.sin(angle / 2), 0, Math.cos(angle / 2)]),
            [
                [0, 0, 0],
                [1, 0, 0],
                [0, 1, 0],
            ],
        ]),
        nodes: [{ name: "root", mesh: 0, extras: { grip: 0 } }],
        meshes: [{ primitives: [{ attributes: { POSITION: 3 } }] }],
        animations: [
            {
                name: "turn",
                samplers: [1, 2, 0].map((output) => ({ input: 0, output })),
                channels: targets.map((target, sampler) => ({ sampler, target })),
            },
        ],
    };
    // Tests run side by side, so each writes a file of its own.
    const source = join(FIXTURES, `turner-${process.pid}.gltf`);
    mkdirSync(FIXTURES, { recursive: true });
    writeFileSync(source, JSON.stringify(gltf));
    return make("turner.marrow", "bake", source, "--root-motion", "turn");
}
