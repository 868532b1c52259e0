// All of the game's AI.
import type { Enemy } from 'ledgenav';
import type { Navigation } from 'ledgenav/phaser';
import type Phaser from 'phaser';
import type { Player } from './player.js';

type Sprite = Phaser.Types.Physics.Arcade.SpriteWithDynamicBody;

export const ENEMY_TYPES = ['chaser', 'ambusher', 'flyer', 'shooter'] as const;

const OPTIONS = {
  chaser: { runSpeed: 170, jumpHeight: 115, settings: { detectionRange: 900, requireLineOfSight: false } },
  ambusher: { runSpeed: 210, jumpHeight: 150, canClimb: false, settings: { detectionRange: 520, eyeHeight: 22 } },
  flyer: { flySpeed: 130, settings: { detectionRange: 560 } },
  shooter: { runSpeed: 110, jumpHeight: 105, settings: { detectionRange: 520, eyeHeight: 28, trajectory: 'arc' } },
} as const;

export function addEnemy(nav: Navigation<object>, sprite: Sprite, type: keyof typeof OPTIONS, player: Player): Enemy {
  const { scene } = sprite;
  const enemy = nav.addEnemy(sprite, { type, target: player, ...OPTIONS[type] });
  enemy.on('attackHit', () => player.hurt(sprite.x));
  enemy.on('fired', (shot) => nav.attachProjectile(shot, scene.add.image(0, 0, 'spark').setTint(0x9ff5ff)));

  scene.physics.add.overlap(player, sprite, () => {
    if (player.body.velocity.y < 120 || player.body.bottom > sprite.body.center.y) return;
    player.setVelocityY(-430);
    // The adapter notices the shove and lets it run.
    sprite.setVelocity(sprite.x < player.x ? -160 : 160, -160);
    enemy.stun(2);
  });
  return enemy;
}

/** Shows what an enemy is up to. */
export function dress(sprite: Phaser.GameObjects.Sprite, enemy: Enemy, now: number): void {
  const { animation } = enemy.agent;
  const sway = animation === 'run' || animation === 'climb' ? 7 * Math.sin(now / 55) : 0;
  const lean = enemy.state === 'windup' ? -14 : enemy.state === 'attack' ? 16 : 0;
  sprite.setFlipX(enemy.facing < 0).setTint(enemy.telegraph.tint);
  sprite.setAngle(sway + lean * enemy.facing + (animation === 'fly' ? 9 * Math.sin(now / 90) : 0));
}
