// As much of Phaser's Arcade physics as the adapter uses.
import type { Point } from '../src/check.js';
import type { Tile } from './arcade-level.js';
import type { Rectangle } from './port.js';

type Sides = Record<'up' | 'down' | 'left' | 'right' | 'none', boolean>;
type Vector = { x: number; y: number };

export interface Body extends Rectangle {
  isBody: true;
  /** 0 for a dynamic body. */
  physicsType: number;
  gameObject?: Sprite;
  world?: ArcadeWorld;
  enable: boolean;
  moves: boolean;
  bottom: number;
  position: Point;
  prevFrame: Point;
  velocity: Vector;
  gravity: Point;
  allowGravity: boolean;
  acceleration: Point;
  drag: Vector;
  allowDrag: boolean;
  useDamping: boolean;
  bounce: Vector;
  allowRotation: boolean;
  maxVelocity: Point;
  maxSpeed: number;
  collideWorldBounds: boolean;
  customBoundsRectangle: Rectangle;
  checkCollision: Sides;
  blocked: Sides;
  updateFromGameObject(): void;
  updateCenter(): void;
}

export interface Sprite {
  body?: Body | null;
}

export type Filter = (this: unknown, a: Sprite, b: Sprite | Tile) => unknown;

export interface Collider {
  overlapOnly: boolean;
  object1: object | object[];
  object2?: object | object[];
  processCallback: Filter | null;
  destroy(): void;
}

export interface ArcadeWorld {
  fps: number;
  fixedStep: boolean;
  /** Zero again once the sprites have followed their bodies. */
  stepsLastFrame: number;
  gravity: Point;
  checkCollision: Sides;
  colliders: { update(): Collider[] };
  addCollider(a: object, b: object): Collider;
  on(event: string, listener: (seconds: number) => void): void;
  off(event: string, listener: (seconds: number) => void): void;
}
