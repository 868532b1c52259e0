import type { Enemy } from 'ledgenav';
import { attachPhaser, type Navigation } from 'ledgenav/phaser';
import Phaser from 'phaser';
import { addEnemy, dress, ENEMY_TYPES } from './enemies.js';
import { Player } from './player.js';

const LAYERS = ['Plants', 'Ladders', 'Planks', 'Spikes', 'Ground'];

export class Hollow extends Phaser.Scene {
  player!: Player;
  nav!: Navigation<object>;
  enemies!: Map<Phaser.GameObjects.Sprite, Enemy>;
  #gems!: Phaser.Physics.Arcade.StaticGroup;
  #hud!: Phaser.GameObjects.Text;

  preload(): void {
    for (const name of ['sky', 'tiles', 'player', 'gem', 'spark', ...ENEMY_TYPES])
      this.load.svg(name, `art/${name}.svg`);
    this.load.tilemapTiledJSON('level', 'level.tmj');
  }

  create(): void {
    this.#addSky();
    const map = this.make.tilemap({ key: 'level' });
    const tiles = map.addTilesetImage('tiles')!;
    const [, ladder, oneWay, hazard, solid] = LAYERS.map((name) => map.createLayer(name, tiles));
    solid.setCollisionByExclusion([-1]);
    oneWay.forEachTile((tile) => tile.index > 0 && tile.setCollision(false, false, true, false));
    const spawns = (name: string) =>
      map.getObjectLayer('Spawns')!.objects.flatMap(({ name: own, x = 0, y = 0 }) => (own === name ? { x, y } : []));

    const player = (this.player = new Player(this, spawns('player')[0], ladder));
    this.physics.add.collider(player, solid);
    this.physics.add.collider(player, oneWay, undefined, () => player.standsOnPlanks);
    this.physics.add.overlap(
      player,
      hazard,
      () => player.hurt(player.x),
      (_, tile) => 'index' in tile && tile.index > 0,
    );
    this.#addGems(spawns('gem'));

    this.nav = attachPhaser(this, { solid, oneWay, ladder, hazard });
    this.enemies = new Map();
    for (const type of ENEMY_TYPES) {
      for (const { x, y } of spawns(type)) {
        const sprite = this.physics.add.sprite(x, y, type).setOrigin(0.5, 1);
        sprite.setBodySize(26, sprite.height);
        this.enemies.set(sprite, addEnemy(this.nav, sprite, type, player));
      }
    }

    let isDebugShown = false;
    this.input.keyboard!.on('keydown-G', () => this.nav.showDebug((isDebugShown = !isDebugShown)));
    this.#hud = this.add.text(20, 14, '', { font: '600 22px system-ui, sans-serif', color: '#ffe9c4' });
  }

  override update(now: number): void {
    const { player } = this;
    player.update(now);
    for (const [sprite, enemy] of this.enemies) dress(sprite, enemy, now);
    const left = this.#gems.getLength();
    this.#hud.setText(`${'♥ '.repeat(player.hearts)}   ${left > 0 ? `◆ ${left} to find` : 'You found them all!'}`);
    if (player.hearts === 0) this.scene.restart();
  }

  #addSky(): void {
    this.add.image(0, 0, 'sky').setOrigin(0);
    const fireflies = this.add.particles(0, 0, 'spark', {
      x: { min: 0, max: 1280 },
      y: { min: 240, max: 640 },
      speed: { min: 4, max: 16 },
      scale: { min: 0.2, max: 0.45 },
      alpha: { values: [0, 0.9, 0], interpolation: 'linear' },
      tint: 0xffe28a,
      lifespan: 5000,
      frequency: 130,
    });
    fireflies.fastForward(5000);
  }

  #addGems(places: { x: number; y: number }[]): void {
    const gems = places.map(({ x, y }) => this.add.image(x, y - 18, 'gem'));
    const burst = this.add.particles(0, 0, 'spark', {
      speed: { min: 60, max: 160 },
      scale: { start: 0.6, end: 0 },
      tint: 0xffd678,
      lifespan: 450,
      emitting: false,
    });
    this.#gems = this.physics.add.staticGroup(gems);
    this.tweens.add({ targets: gems, y: '-=6', duration: 900, yoyo: true, repeat: -1, ease: 'sine.inOut' });
    this.physics.add.overlap(this.player, this.#gems, (_, gem) => {
      burst.explode(14, this.player.x, this.player.y - 20);
      gem.destroy();
    });
  }
}
