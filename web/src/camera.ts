import type { Point } from 'ledgenav';

export interface Rect {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export const contains = (rect: Rect, { x, y }: Point): boolean =>
  x >= rect.x && x <= rect.x + rect.width && y >= rect.y && y <= rect.y + rect.height;

export const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);

/** CSS pixels for the width of a cell. */
const CELL_PIXELS = { least: 0.02, mostOnFit: 48, most: 400 };

/** Maps the world to CSS pixels. `centre` appears in the middle of the stage, which is what the panels leave free. */
export class Camera {
  centre: Point = { x: 0, y: 0 };
  /** Pixels for one world unit. */
  zoom = 32;
  stage: Rect = { x: 0, y: 0, width: 1, height: 1 };
  /** 1 if the world's y points down the screen, else -1. */
  down = 1;
  cellWidth = 1;

  toScreen({ x, y }: Point): Point {
    return {
      x: this.stage.x + this.stage.width / 2 + (x - this.centre.x) * this.zoom,
      y: this.stage.y + this.stage.height / 2 + (y - this.centre.y) * this.zoom * this.down,
    };
  }

  toWorld({ x, y }: Point): Point {
    return {
      x: this.centre.x + (x - this.stage.x - this.stage.width / 2) / this.zoom,
      y: this.centre.y + ((y - this.stage.y - this.stage.height / 2) / this.zoom) * this.down,
    };
  }

  /** The part of the world that is on the stage. */
  get view(): Rect {
    const [width, height] = [this.stage.width / this.zoom, this.stage.height / this.zoom];
    return { x: this.centre.x - width / 2, y: this.centre.y - height / 2, width, height };
  }

  get cellPixels(): number {
    return this.zoom * this.cellWidth;
  }

  setZoom(zoom: number): void {
    this.zoom = clamp(zoom * this.cellWidth, CELL_PIXELS.least, CELL_PIXELS.most) / this.cellWidth;
  }

  pan(pixels: Point): void {
    this.centre = { x: this.centre.x - pixels.x / this.zoom, y: this.centre.y - (pixels.y / this.zoom) * this.down };
  }

  /** Keeps what is under the screen point there. */
  zoomAt(screen: Point, factor: number): void {
    const anchor = this.toWorld(screen);
    this.setZoom(this.zoom * factor);
    const moved = this.toScreen(anchor);
    this.pan({ x: screen.x - moved.x, y: screen.y - moved.y });
  }

  fit(bounds: Rect): void {
    this.centre = { x: bounds.x + bounds.width / 2, y: bounds.y + bounds.height / 2 };
    const whole = 0.96 * Math.min(this.stage.width / bounds.width, this.stage.height / bounds.height);
    this.setZoom(Math.min(whole, CELL_PIXELS.mostOnFit / this.cellWidth));
  }

  /** Moves as little as keeps the point in the middle half of the stage. */
  follow({ x, y }: Point): void {
    const { width, height } = this.view;
    this.centre = {
      x: clamp(this.centre.x, x - width / 4, x + width / 4),
      y: clamp(this.centre.y, y - height / 4, y + height / 4),
    };
  }
}
