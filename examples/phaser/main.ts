import Phaser from 'phaser';
import { Hollow } from './scene.js';

const game = new Phaser.Game({
  parent: 'game',
  width: 1280,
  height: 704,
  physics: { default: 'arcade', arcade: { gravity: { x: 0, y: 1300 } } },
  scene: Hollow,
  banner: false,
});

// For the browser's console.
Object.assign(window, { game });
