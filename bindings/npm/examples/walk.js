import { Crowd, init, Mover, World } from "surefoot";

await init();
const world = new World();
world.add({ type: "box", halfExtents: { x: 20, y: 0.5, z: 20 } }, { position: { x: 0, y: -0.5, z: 0 } });

const crowd = new Crowd(world);
const hero = crowd.add(new Mover({ moveSpeed: 5 }), { position: { x: 0, y: 1, z: 0 } });
hero.input.forward = 1;
for (let step = 0; step < 120; ++step) {
  hero.input.jump = step === 30;
  crowd.step(1 / 60);
  if (hero.report.landed) console.log(`landed at z = ${hero.state.position.z.toFixed(2)}`);
}
