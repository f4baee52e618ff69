// In the page: what crowds do to memory, and what workers do for them.
import { Asset, Crowd as PlainCrowd, initialize, readRuntimeStatistics } from "marrow";
import { Crowd } from "marrow/three";
import { renderer, Stage } from "./stage.js";

/** Exact with the flag --enable-precise-memory-info. It counts array buffers too. */
function readHeapBytes(): number {
    return (performance as unknown as { memory: { usedJSHeapSize: number } }).memory.usedJSHeapSize;
}

/** With the flag --js-flags=--expose-gc. Array buffers are only counted as free in a second pass. */
async function collect(): Promise<void> {
    for (let pass = 0; pass < 2; pass++) {
        await new Promise((resolve) => setTimeout(resolve));
        globalThis.gc?.();
    }
}

export function start(workers: number): Promise<void> {
    return initialize({ workers });
}

/** Loads, draws and disposes of a crowd again and again, and gives what is held at some counts. */
export async function reload(url: string, counts: number[]) {
    const stage = new Stage();
    const bytes = await (await fetch(url)).arrayBuffer();
    const canvas = new OffscreenCanvas(8, 8);
    canvas.getContext("2d");
    const image = await canvas.convertToBlob();
    const load = (capacity: number) => Crowd.load(bytes, { capacity, findTexture: () => image });
    // This holds the shaders, which take most of a second to compile in software.
    const keeper = await load(1);
    const draw = (crowd: Crowd, count: number) => {
        stage.scene.clear().add(stage.sun, crowd);
        crowd.castShadow = true;
        for (let i = 0; i < count; i++)
            crowd.spawn().play("walk", { transition: 0.1 }).position.x = 20 * i;
        crowd.update(0.01, stage.camera, renderer);
        renderer.render(stage.scene, stage.camera);
    };
    stage.sun.shadow.mapSize.set(16, 16);
    stage.camera.position.z = 100;
    draw(keeper, 1);
    const levels = [];
    const disposed: WeakRef<object>[] = [];
    for (let count = 1; count <= Math.max(...counts); count++) {
        const crowd = await load(50);
        draw(crowd, 50);
        disposed.push(
            ...[crowd, ...crowd.children, ...crowd.materials].map((each) => new WeakRef(each)),
        );
        crowd.dispose();
        if (!counts.includes(count)) continue;
        const { allocatedBytes, memoryBytes } = readRuntimeStatistics();
        const users = renderer.info.programs?.map(({ usedTimes }) => usedTimes);
        const held = { allocatedBytes, memoryBytes, ...renderer.info.memory, users };
        await collect();
        const survivors = disposed.filter((each) => each.deref()).length;
        levels.push({ held: { ...held, survivors }, heapBytes: readHeapBytes() });
    }
    keeper.dispose();
    return levels;
}

/** The bytes of JavaScript objects that a frame makes, once the browser has compiled it. */
export async function measureGarbage(url: string, count: number, enough: number) {
    const stage = new Stage();
    const crowd = await Crowd.load(url, { capacity: count });
    stage.scene.add(crowd);
    crowd.castShadow = true;
    stage.shoot();
    let footsteps = 0;
    crowd.onEvent = () => {
        footsteps++;
    };
    for (let i = 0; i < count; i++) {
        const one = crowd.spawn().play("walk", { time: i / 7 });
        one.position.set((i % 10) - 5, 0, -i / 2);
        one.rotation.y = Math.PI;
    }
    const FRAMES = 300;
    let least = Infinity;
    // Until it has, it puts numbers on the heap.
    for (let round = 0; round < 400 && least / FRAMES >= enough; round++) {
        const before = readHeapBytes();
        for (let frame = 0; frame < FRAMES; frame++) crowd.update(1 / 600, stage.camera, renderer);
        const made = readHeapBytes() - before;
        // Less than nothing means that the collector ran.
        if (made >= 0) least = Math.min(least, made);
        for (const { position, index } of crowd.instances) position.z = -index / 2;
        await new Promise((resolve) => setTimeout(resolve));
    }
    crowd.dispose();
    return { bytesPerFrame: least / FRAMES, footsteps };
}

/** Sums up every result of two busy crowds, and goes on until any workers have helped. */
export async function runCrowds(url: string) {
    const asset = await Asset.load(url);
    // Workers skin a mesh this large in ranges, and whichever is first makes its pose.
    const giant = asset.attach(["head", "hand_r", "hips"].map((joint) => ({ asset, joint })));
    for (let attempt = 0; ; attempt++) {
        const crowds = [false, true].map(
            (overlap) => new PlainCrowd([asset, giant], { capacity: 24, overlap }),
        );
        const instances = crowds.flatMap((crowd) =>
            Array.from({ length: 24 }, (_, i) => crowd.spawn(i % 6 ? asset : giant)),
        );
        instances.forEach((one, i) =>
            one.play(i % 4, { time: i / 9 }).setDetail({ lod: i % 3, interval: 1 + (i % 5) }),
        );
        const tasksBefore = readRuntimeStatistics().workerTasks;
        const grown: Asset[] = [];
        let hash = 0;
        for (let frame = 0; frame < 40; frame++) {
            for (const crowd of crowds) crowd.update(1 / 60);
            // Memory grows while work is in flight.
            if (frame % 4 === 0) grown.push(await Asset.load(url));
            for (const one of instances) {
                const { floats, offset, length } = one.getResult() ?? {
                    floats: [],
                    offset: 0,
                    length: 0,
                };
                for (let i = offset; i < offset + length; i += 7)
                    hash = (31 * hash + 1e7 * floats[i]) | 0;
            }
        }
        for (const each of [...crowds, ...grown]) each.dispose();
        const { workers, workerTasks } = readRuntimeStatistics();
        const hasHelp = workerTasks > tasksBefore;
        if (hasHelp || !workers || attempt === 100) return { hash, workers, hasHelp };
    }
}
