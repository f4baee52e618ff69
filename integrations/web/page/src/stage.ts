// The renderer, the ground, the lights and the camera. Characters are scaled to suit them.
import {
    type Box3,
    CanvasTexture,
    Color,
    DirectionalLight,
    Fog,
    HemisphereLight,
    Mesh,
    MeshBasicMaterial,
    NeutralToneMapping,
    PerspectiveCamera,
    PlaneGeometry,
    RepeatWrapping,
    Scene,
    ShadowMaterial,
    Sphere,
    SRGBColorSpace,
    Vector3,
    WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

const GROUND_METERS = 600;
const TO_SUN = new Vector3(0.5, 0.9, 0.65).normalize();
const KEY_TURN_RADIANS = Math.PI / 18;
const KEY_ZOOM = 0.85;

/** One tile, a metre wide. */
function drawTile(): CanvasTexture {
    const canvas = document.createElement("canvas");
    canvas.width = canvas.height = 256;
    const context = canvas.getContext("2d");
    if (context) {
        context.fillStyle = "#d9d0bf";
        context.fillRect(0, 0, 256, 256);
        context.fillStyle = "#c6bba6";
        context.fillRect(127, 0, 2, 256);
        context.fillRect(0, 127, 256, 2);
    }
    const tile = new CanvasTexture(canvas);
    tile.colorSpace = SRGBColorSpace;
    tile.wrapS = tile.wrapT = RepeatWrapping;
    tile.repeat.setScalar(GROUND_METERS);
    tile.anisotropy = 4;
    return tile;
}

function createGround(): Mesh[] {
    const plane = new PlaneGeometry(GROUND_METERS, GROUND_METERS, 30, 30).rotateX(-Math.PI / 2);
    // Neither writes depth, so that a clip which goes below the floor can still be seen.
    const tiles = new Mesh(
        plane,
        new MeshBasicMaterial({ map: drawTile(), toneMapped: false, depthWrite: false }),
    );
    tiles.renderOrder = -1;
    const shadows = new Mesh(
        plane,
        new ShadowMaterial({ color: 0x3a2c20, opacity: 0.3, depthWrite: false }),
    );
    shadows.receiveShadow = true;
    return [tiles, shadows];
}

export class Stage {
    readonly renderer: WebGLRenderer;
    readonly scene = new Scene();
    readonly camera = new PerspectiveCamera(30, 1, 0.05, 400);
    /** Set whenever the picture is out of date. Nothing is drawn otherwise, which spares a battery. */
    isStale = true;
    private readonly controls: OrbitControls;
    private readonly sun = new DirectionalLight(0xfff4e4, 2.3);
    private readonly fog: Fog;
    private readonly step = new Vector3();

    constructor(canvas: HTMLCanvasElement) {
        this.renderer = new WebGLRenderer({ canvas, antialias: true });
        this.renderer.toneMapping = NeutralToneMapping;
        this.renderer.shadowMap.enabled = true;
        const haze = new Color(getComputedStyle(canvas).getPropertyValue("--haze").trim());
        this.scene.background = haze;
        this.scene.fog = this.fog = new Fog(haze);
        this.sun.castShadow = true;
        this.sun.shadow.mapSize.setScalar(2048);
        this.sun.shadow.radius = 3;
        const sky = new HemisphereLight(0xf4f7ff, 0xbfae95, 1.9);
        this.scene.add(sky, this.sun, this.sun.target, ...createGround());

        this.controls = new OrbitControls(this.camera, canvas);
        this.controls.minDistance = 0.3;
        this.controls.maxDistance = 120;
        this.controls.maxPolarAngle = 0.52 * Math.PI;
        this.controls.addEventListener("change", () => (this.isStale = true));
        canvas.addEventListener("webglcontextrestored", () => (this.isStale = true));
        canvas.addEventListener("keydown", (event) => {
            this.steer(event);
        });
        new ResizeObserver(() => {
            this.resize();
        }).observe(canvas);
        this.resize();
    }

    /** Looks at all of a box, from the front and a little to the side. */
    frame(box: Box3): void {
        const { center, radius } = box.getBoundingSphere(new Sphere());
        const slope = Math.tan((this.camera.fov * Math.PI) / 360) * Math.min(this.camera.aspect, 1);
        // A little low, which leaves the feet clear of the controls.
        center.y -= 0.08 * radius;
        this.look(center, new Vector3(0.42, 0.2, 1).setLength((1.12 * radius) / slope));
    }

    /** Looks across a crowd of this radius, from above its near edge. */
    overlook(radius: number): void {
        const target = new Vector3(0.3, 0, 1).setLength(0.36 * radius).setY(0.9);
        this.look(target, new Vector3(0.3, 0.27, 1).setLength(0.62 * radius));
    }

    private look(target: Vector3, offset: Vector3): void {
        this.controls.target.copy(target);
        this.camera.position.copy(target).add(offset);
        this.controls.update();
        this.isStale = true;
    }

    /** Moves the view along the ground. */
    slide(x: number, z: number): void {
        this.step.set(x, 0, z);
        this.controls.target.add(this.step);
        this.camera.position.add(this.step);
    }

    /** Fits the fog and the shadows to how far off the camera is. */
    prepare(): void {
        const { target } = this.controls;
        const distance = this.camera.position.distanceTo(target);
        this.fog.near = 1.5 * distance + 2;
        this.fog.far = 3.5 * distance + 12;
        const reach = Math.max(0.75 * distance, 2);
        const { shadow } = this.sun;
        Object.assign(shadow.camera, {
            left: -reach,
            right: reach,
            top: reach,
            bottom: -reach,
            far: 4 * reach,
        });
        shadow.camera.updateProjectionMatrix();
        shadow.normalBias = 0.004 * reach;
        this.sun.target.position.copy(target);
        this.sun.position.copy(target).addScaledVector(TO_SUN, 2 * reach);
        this.scene.updateMatrixWorld();
        this.camera.updateMatrixWorld();
    }

    render(): void {
        this.renderer.render(this.scene, this.camera);
        this.isStale = false;
    }

    private resize(): void {
        const { clientWidth, clientHeight } = this.renderer.domElement;
        this.renderer.setDrawingBufferSize(
            clientWidth,
            clientHeight,
            Math.min(devicePixelRatio, 2),
        );
        this.camera.aspect = clientWidth / clientHeight;
        this.camera.updateProjectionMatrix();
        this.isStale = true;
    }

    private steer(event: KeyboardEvent): void {
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        const { controls } = this;
        if (event.key === "ArrowLeft") controls.rotateLeft(KEY_TURN_RADIANS);
        else if (event.key === "ArrowRight") controls.rotateLeft(-KEY_TURN_RADIANS);
        else if (event.key === "ArrowUp") controls.rotateUp(KEY_TURN_RADIANS);
        else if (event.key === "ArrowDown") controls.rotateUp(-KEY_TURN_RADIANS);
        else if (event.key === "+" || event.key === "=") controls.dollyIn(KEY_ZOOM);
        else if (event.key === "-") controls.dollyOut(KEY_ZOOM);
        else return;
        event.preventDefault();
    }
}
