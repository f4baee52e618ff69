import * as THREE from "three";
import { Crowd } from "marrow/three";

const renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(40, innerWidth / innerHeight);
camera.position.set(0, 4, 12);
camera.lookAt(0, 1, 0);

const crowd = await Crowd.load("ranger.marrow");
const scene = new THREE.Scene().add(crowd, new THREE.HemisphereLight(0xffffff, 0x554433, 3));
for (let i = 0; i < 200; i++) {
    const walker = crowd.spawn().play("walk", { time: Math.random() });
    walker.position.set(((i * 0.618) % 1) * 16 - 8, 0, 8 - i * 0.2);
}

const timer = new THREE.Timer();
renderer.setAnimationLoop(() => {
    crowd.update(timer.update().getDelta(), camera, renderer);
    for (const { position } of crowd.instances) if (position.z > 10) position.z -= 40;
    renderer.render(scene, camera);
});
