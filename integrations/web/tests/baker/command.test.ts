// The package's `marrow`, where Node stands in for the system. Its C is tested natively, and
// tests/package runs the conformance cases through it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import {
    chmodSync,
    lstatSync,
    mkdirSync,
    mkdtempSync,
    readdirSync,
    readFileSync,
    rmSync,
    statSync,
    symlinkSync,
    writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { bake } from "marrow/baker";
import { PACKAGE } from "../support/paths.js";
import { makeSpinner } from "./gltf.js";

const scratch = mkdtempSync(join(tmpdir(), "marrow-"));
after(() => {
    rmSync(scratch, { recursive: true });
});

/** A folder with a.gltf in it, and the command run from there. */
function prepare() {
    const folder = mkdtempSync(join(scratch, "test-"));
    const at = (path: string) => join(folder, path);
    writeFileSync(at("a.gltf"), makeSpinner());
    const marrow = (status: number, ...words: string[]) => {
        const done = spawnSync(process.execPath, [join(PACKAGE, "dist/baker/cli.js"), ...words], {
            cwd: folder,
            encoding: "utf8",
        });
        assert.equal(done.status, status, done.stderr);
        return done;
    };
    return { at, marrow };
}

/** One triangle. */
function makeFbx(name: string): string {
    return `; FBX 7.4.0 project file
        FBXHeaderExtension: { FBXVersion: 7400 }
        Objects: {
            Geometry: 1, "Geometry::", "Mesh" {
                Vertices: *9 { a: 0,0,0,1,0,0,0,1,0 }
                PolygonVertexIndex: *3 { a: 0,1,-3 }
            }
            Model: 2, "Model::${name}", "Mesh" { }
        }
        Connections: {
            C: "OO",2,0
            C: "OO",1,2
        }`;
}

test("flags give the bytes of the same recipe, and a log gets one line", async () => {
    const { at, marrow } = prepare();
    const { stderr } = marrow(
        0,
        "bake",
        "a.gltf",
        "--clip",
        "turn=spin",
        "--tolerance",
        "1mm",
        "-o",
        "a.marrow",
    );
    const { bytes } = await bake({
        model: at("a.gltf"),
        clips: { turn: { take: "spin" } },
        tolerance: "1mm",
    });
    assert.deepEqual(new Uint8Array(readFileSync(at("a.marrow"))), bytes);
    assert.equal(stderr, `a.marrow: ${bytes.length} bytes, 1 mesh, 1 clip\n`);
});

test("wrong usage exits with 2, and a bad source with 1, keeping the old file", () => {
    const { at, marrow } = prepare();
    assert.match(marrow(2, "bake", "a.gltf", "--lod", "2").stderr, /did you mean --lods/);
    assert.match(marrow(2, "batch", ".").stderr, /run `marrow bake` for each/);
    writeFileSync(at("a.marrow"), "old");
    writeFileSync(at("bad.fbx"), "nonsense");
    assert.match(marrow(1, "bake", "bad.fbx", "-o", "a.marrow").stderr, /bad\.fbx: does not begin/);
    assert.equal(readFileSync(at("a.marrow"), "utf8"), "old");
    assert.deepEqual(readdirSync(at(".")).sort(), ["a.gltf", "a.marrow", "bad.fbx"]);
});

test("an output that leads to an input is refused", () => {
    const { at, marrow } = prepare();
    symlinkSync("a.gltf", at("link.marrow"));
    assert.match(marrow(1, "bake", "a.gltf", "-o", "link.marrow").stderr, /is an input too/);
    assert.deepEqual(readFileSync(at("a.gltf")), makeSpinner());
});

test("an output is replaced through its link, with its permissions, whatever its letters", () => {
    const { at, marrow } = prepare();
    mkdirSync(at("角色 é"));
    writeFileSync(at("角色 é/骨.marrow"), "old");
    chmodSync(at("角色 é/骨.marrow"), 0o640);
    symlinkSync("角色 é/骨.marrow", at("link.marrow"));
    marrow(0, "bake", "a.gltf", "--zstd", "--threads", "4", "-o", "link.marrow");
    assert.ok(lstatSync(at("link.marrow")).isSymbolicLink());
    assert.equal(statSync(at("角色 é/骨.marrow")).mode & 0o777, 0o640);
    marrow(0, "verify", "角色 é/骨.marrow", "a.gltf");
});

test("names in Shift-JIS and GBK are converted", () => {
    const { at, marrow } = prepare();
    for (const [encoding, bytes, name] of [
        ["Shift-JIS", "\x95\xe0\x82\xad", "歩く"],
        ["GBK", "\xd7\xdf", "走"],
    ]) {
        writeFileSync(at("named.fbx"), makeFbx(bytes), "latin1");
        marrow(0, "bake", "named.fbx", "--name-encoding", encoding, "-o", "named.marrow");
        const { meshes } = JSON.parse(marrow(0, "info", "named.marrow", "--json").stdout) as {
            meshes: { name: string }[];
        };
        assert.equal(meshes[0].name, name);
    }
});

test("the package has the terms of every library in the baker", () => {
    const names = readdirSync(join(PACKAGE, "dist/baker/licenses")).join();
    for (const library of "cglm draco emscripten fast-float jansson mbedtls meshoptimizer musl popt stb utf8proc xxhash zlib zstd".split(
        " ",
    ))
        assert.ok(names.includes(library), library);
});
