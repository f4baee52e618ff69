// The sample's vertices as Blender evaluates them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SAMPLES } from "../support/paths.js";

/** 0.1% of its diagonal, as the conformance cases allow. */
const REACH = 0.0019;
/** Every vertex against every other would take too long. */
const STRIDE = 23;

/** `vertices` have six floats each. `ahead` is the root motion that the reference has in it. */
export function assertSkinIs(vertices: Float32Array, reference: string, ahead = 0): void {
    const text = readFileSync(join(SAMPLES, `references/ranger_${reference}.xyz`), "utf8");
    const lines = text.split("\n").filter((line) => line && !line.startsWith("#"));
    assert.ok(lines.length > 4000);
    for (let line = 0; line < lines.length; line += STRIDE) {
        const [x, y, z] = lines[line].split(" ").map(Number);
        let least = Infinity;
        for (let i = 0; i < vertices.length; i += 6)
            least = Math.min(
                least,
                (vertices[i] - x) ** 2 +
                    (vertices[i + 1] - y) ** 2 +
                    (vertices[i + 2] + ahead - z) ** 2,
            );
        assert.ok(least <= REACH ** 2, `${reference}: no vertex is near ${lines[line]}`);
    }
}
