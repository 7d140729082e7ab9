import { _decorator, BufferAsset, Component, Graphics } from "cc";
import { type BuildableMap, Crowd, type CrowdMover, mapFromBytes } from "waybake/nowasm";

const { ccclass, executionOrder, property } = _decorator;

/** In seconds. Steps of one length give the same motion at every frame rate. */
const STEP = 1 / 60;
/** After a longer frame, the rest of its time is dropped. */
const MOST_STEPS = 6;

/**
 * A baked map and the crowd on it. Put it on the node of the `TiledMap`, and each `NavMover` on a child of that.
 * A mover's events are emitted on its node under their `type`, such as `"arrived"`.
 */
@ccclass("NavWorld")
@executionOrder(-1)
export class NavWorld extends Component {
  @property({ type: BufferAsset, tooltip: "The .nav file, renamed to .bin" })
  blob: BufferAsset | null = null;

  @property({ type: Graphics, tooltip: "If it is set, the walls and the routes are drawn on it" })
  debugView: Graphics | null = null;

  /** They are there from `onLoad` on. */
  map!: BuildableMap;
  crowd!: Crowd;

  /** Each mover's component, which adds itself. */
  readonly owners = new Map<CrowdMover, Component>();
  private owed = 0;
  private walls: { revision: bigint; lines: Float32Array } | undefined;

  onLoad(): void {
    if (!this.blob) throw new Error(`the NavWorld of ${this.node.name} has no blob`);
    this.map = mapFromBytes(this.blob.buffer());
    this.crowd = new Crowd(this.map);
  }

  update(seconds: number): void {
    this.owed = Math.min(this.owed + seconds, MOST_STEPS * STEP);
    for (; this.owed >= STEP; this.owed -= STEP) {
      this.crowd.step(STEP);
      for (const event of this.crowd.events) this.owners.get(event.mover)?.node.emit(event.type, event);
    }
    const { positions, velocities } = this.crowd;
    // The time that is still owed is covered at each mover's velocity, so that fast screens show smooth motion.
    const at = (index: number) => positions[index] + velocities[index] * this.owed;
    this.owners.forEach(({ node }, { index }) => node.setPosition(at(2 * index), at(2 * index + 1), node.position.z));
    if (this.debugView) this.draw(this.debugView);
  }

  private draw(view: Graphics): void {
    const { revision } = this.map;
    if (this.walls?.revision !== revision) this.walls = { revision, lines: this.map.debugLines("walls") };
    view.clear();
    for (const lines of [this.walls.lines, this.crowd.debugLines()]) {
      for (let at = 0; at < lines.length; at += 4) {
        view.moveTo(lines[at], lines[at + 1]);
        view.lineTo(lines[at + 2], lines[at + 3]);
      }
    }
    view.stroke();
  }
}
