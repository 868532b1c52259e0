// An ordinary Arcade player. Nothing here knows about ledgenav.
import Phaser from 'phaser';

const RUN_SPEED = 220;
const JUMP_SPEED = 570;
const CLIMB_SPEED = 140;
const REEL_MS = 250;
const MERCY_MS = 1200;

export class Player extends Phaser.Physics.Arcade.Sprite {
  declare body: Phaser.Physics.Arcade.Body;
  hearts = 5;
  readonly #keys = this.scene.input.keyboard!.createCursorKeys();
  #hurtAt = -Infinity;

  constructor(
    scene: Phaser.Scene,
    { x, y }: { x: number; y: number },
    private readonly ladders: Pick<Phaser.Tilemaps.TilemapLayer, 'hasTileAtWorldXY'>,
  ) {
    super(scene, x, y, 'player');
    scene.physics.add.existing(scene.add.existing(this.setOrigin(0.5, 1)));
    this.body.setSize(20, 38).setOffset(6, 2).setMaxVelocityY(900).setCollideWorldBounds(true);
  }

  /** Whether planks hold it up. */
  get standsOnPlanks(): boolean {
    return !this.#keys.down.isDown;
  }

  /** Throws it away from `fromX`, unless it has just been hurt. */
  hurt(fromX: number): void {
    if (this.scene.time.now - this.#hurtAt < MERCY_MS) return;
    this.#hurtAt = this.scene.time.now;
    this.hearts--;
    this.body.setAllowGravity(true).setVelocity(this.x < fromX ? -240 : 240, -330);
    this.scene.cameras.main.shake(120, 0.004);
  }

  override update(now: number): void {
    const { left, right, up, down, space } = this.#keys;
    const { body } = this;
    this.setAlpha(now - this.#hurtAt < MERCY_MS && now % 160 < 80 ? 0.4 : 1);
    if (now - this.#hurtAt < REEL_MS) return;

    const run = Number(right.isDown) - Number(left.isDown);
    const climb = Number(down.isDown) - Number(up.isDown);
    const isAtLadder = !!this.ladders.hasTileAtWorldXY(this.x, body.bottom - 1);
    const isClimbing = isAtLadder && (climb !== 0 || !body.allowGravity);
    body.setVelocityX(run * RUN_SPEED).setAllowGravity(!isClimbing);
    if (isClimbing) body.setVelocityY(climb * CLIMB_SPEED);
    if (Phaser.Input.Keyboard.JustDown(space) && (body.blocked.down || isClimbing)) {
      body.setAllowGravity(true).setVelocityY(-JUMP_SPEED);
    }
    if (Phaser.Input.Keyboard.JustUp(space) && body.velocity.y < 0) body.velocity.y /= 2;
    if (run !== 0) this.setFlipX(run < 0);
    this.setAngle(run !== 0 && body.blocked.down ? 6 * Math.sin(now / 50) : 0);
  }
}
