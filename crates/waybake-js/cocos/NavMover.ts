import { _decorator, Component } from "cc";
import type { CrowdMover } from "waybake/nowasm";
import { NavWorld } from "./NavWorld";

const { ccclass, property } = _decorator;

/** Makes its node a mover of the `NavWorld` on the node's parent, for as long as it is enabled. */
@ccclass("NavMover")
export class NavMover extends Component {
  @property({ tooltip: "hero, minion, boss, vehicle, or one of the game's own" })
  preset = "hero";

  @property({ min: 0 })
  radius = 6;

  @property({ min: 0 })
  speed = 120;

  private joined: { world: NavWorld; mover: CrowdMover } | undefined;

  /** For orders: `getComponent(NavMover).mover.goTo(point)`. */
  get mover(): CrowdMover {
    if (!this.joined) throw new Error(`the NavMover of ${this.node.name} is not enabled`);
    return this.joined.mover;
  }

  onEnable(): void {
    const world = this.node.parent?.getComponent(NavWorld);
    if (!world) throw new Error(`the parent of ${this.node.name} has no NavWorld`);
    const mover = world.crowd.add(this.node.position, { preset: this.preset, radius: this.radius, speed: this.speed });
    world.owners.set(mover, this);
    this.joined = { world, mover };
  }

  onDisable(): void {
    if (!this.joined) return;
    const { world, mover } = this.joined;
    world.crowd.remove(mover);
    world.owners.delete(mover);
    this.joined = undefined;
  }
}
