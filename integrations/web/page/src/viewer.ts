// The controls of what is shown: clips, the transport, levels of detail and the crowd.
import type { Asset, ClipInfo } from "marrow";
import type { Baked } from "./baking.js";
import { Cast } from "./cast.js";
import { find, offer } from "./dom.js";
import { formatCount, formatNumber } from "./format.js";
import { Stage } from "./stage.js";

/** After a pause, such as a hidden tab's, time goes on from where it was. */
const LONGEST_STEP_SECONDS = 0.25;
const STATISTICS_MILLISECONDS = 500;

function describeClip({ duration, loops, additive }: ClipInfo): string {
    return `${additive ? "additive · " : loops ? "loops · " : ""}${duration.toFixed(2)} s`;
}

/** A clip that is new, else the one that was playing, else a walk, else the longest. */
function chooseClip({ clips }: Asset, before: Cast | undefined): number | null {
    const names = clips.map(({ name }) => name);
    const known = before?.crowd.asset.clips.map(({ name }) => name) ?? names;
    const longest = Math.max(...clips.map(({ duration }) => duration));
    const choices = [
        names.findIndex((name) => !known.includes(name)),
        names.findIndex((name) => name === before?.info?.name),
        names.findIndex((name) => /(^|\|)walk/i.test(name)),
        clips.findIndex(({ duration }) => duration === longest),
    ];
    return choices.find((index) => index >= 0) ?? null;
}

export class Viewer {
    private readonly canvas = find("canvas", HTMLCanvasElement);
    private readonly playButton = find("play", HTMLButtonElement);
    private readonly slider = find("frame", HTMLInputElement);
    private readonly clock = find("time", HTMLElement);
    private readonly statistics = find("statistics", HTMLElement);
    private readonly wireframe = find("wireframe", HTMLInputElement);
    private readonly stage = new Stage(this.canvas);
    private cast: Cast | undefined;
    private isPlaying = false;
    private population = 1;
    private lastFrame = 0;
    private lastStatistics = 0;

    constructor(fail: (error: unknown) => void) {
        this.setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
        this.playButton.onclick = () => {
            this.setPlaying(!this.isPlaying);
        };
        this.canvas.addEventListener("keydown", (event) => {
            if (event.key !== " ") return;
            event.preventDefault();
            this.setPlaying(!this.isPlaying);
        });
        this.slider.oninput = () => {
            this.setPlaying(false);
            const info = this.cast?.info;
            if (info)
                this.cast?.seek(
                    Math.min(this.slider.valueAsNumber / info.framesPerSecond, info.duration),
                );
            this.showTime();
        };
        this.wireframe.onchange = () => this.cast?.setWireframe(this.wireframe.checked);
        find("population", HTMLElement).onchange = ({ target }) => {
            this.population = Number((target as HTMLInputElement).value);
            this.cast?.populate(this.population);
        };
        this.stage.renderer.setAnimationLoop((now) => {
            try {
                this.draw(now);
            } catch (error) {
                this.setPlaying(false);
                this.stage.isStale = false;
                fail(error);
            }
        });
    }

    /** The level of detail that was chosen, or null for the camera's choice. */
    get lod(): number | null {
        return this.cast?.crowd.detail.lod ?? null;
    }

    /** If this throws, the last character is still there. */
    async show(baked: Baked, isSameCharacter: boolean, signal: AbortSignal): Promise<Cast> {
        const cast = await Cast.load(baked, this.stage);
        try {
            signal.throwIfAborted();
            cast.play(chooseClip(cast.crowd.asset, isSameCharacter ? this.cast : undefined));
            cast.populate(this.population);
        } catch (error) {
            cast.dispose();
            throw error;
        }
        this.cast?.dispose();
        this.cast = cast;
        this.stage.scene.add(cast.crowd);
        cast.setWireframe(this.wireframe.checked);
        this.offerClips(cast);
        this.offerLods(cast);
        this.showTime();
        return cast;
    }

    private offerClips(cast: Cast): void {
        const clips = cast.crowd.asset.clips.map((clip, value) => ({
            value,
            title: clip.name,
            detail: describeClip(clip),
        }));
        const rest = { value: null, title: "Rest pose", detail: "" };
        offer<number | null>(find("clips", HTMLElement), [...clips, rest], cast.clip, (clip) => {
            cast.play(clip);
            this.showTime();
        });
    }

    private offerLods({ crowd }: Cast): void {
        const lods = crowd.asset.lods.map((lod, value) => ({
            value,
            title: `LOD ${value}`,
            detail: formatNumber(lod.triangleCount),
        }));
        const automatic = { value: null, title: "Auto", detail: "by size" };
        offer<number | null>(find("lods", HTMLElement), [automatic, ...lods], null, (lod) => {
            crowd.detail.lod = lod;
            this.stage.isStale = true;
        });
    }

    private setPlaying(isPlaying: boolean): void {
        this.isPlaying = isPlaying;
        this.playButton.setAttribute("aria-label", isPlaying ? "Pause" : "Play");
    }

    private showTime(): void {
        const { duration = 0, frameCount = 1, framesPerSecond = 0 } = this.cast?.info ?? {};
        const time = this.cast?.time ?? 0;
        this.slider.disabled = this.playButton.disabled = !duration;
        this.slider.max = String(frameCount - 1);
        this.slider.valueAsNumber = time * framesPerSecond;
        this.slider.setAttribute(
            "aria-valuetext",
            `frame ${this.slider.value}, ${time.toFixed(2)} seconds`,
        );
        this.clock.textContent = `${time.toFixed(2)} / ${duration.toFixed(2)} s`;
    }

    private draw(now: number): void {
        const { cast, stage } = this;
        const isMoving = this.isPlaying && Boolean(cast?.info?.duration);
        const seconds = isMoving
            ? Math.min((now - this.lastFrame) / 1000, LONGEST_STEP_SECONDS)
            : 0;
        this.lastFrame = now;
        if (!isMoving && !stage.isStale) return;
        const start = performance.now();
        if (cast) cast.advance(seconds);
        else stage.prepare();
        const milliseconds = performance.now() - start;
        stage.render();
        if (isMoving) this.showTime();
        if (cast && (!isMoving || now - this.lastStatistics > STATISTICS_MILLISECONDS)) {
            this.lastStatistics = now;
            this.showStatistics(cast, isMoving ? milliseconds : undefined);
        }
    }

    private showStatistics({ crowd }: Cast, milliseconds: number | undefined): void {
        const lines = [formatCount(crowd.statistics.triangles, "triangle")];
        if (this.population > 1) {
            lines.unshift(
                `${formatNumber(crowd.statistics.drawn)} of ${formatNumber(crowd.instances.length)} drawn`,
            );
            if (milliseconds !== undefined) lines.push(`${milliseconds.toFixed(1)} ms to animate`);
        }
        this.statistics.textContent = lines.join("\n");
    }
}
