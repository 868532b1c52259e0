// As much of a browser as Phaser, Excalibur and KAPLAY need to run their real loops in Node, drawing nothing.

/** Answers any property or call with another like itself. */
function anything(fields = {}) {
  const known = { then: undefined, length: 0, [Symbol.toPrimitive]: () => 1, [Symbol.iterator]: () => [].values() };
  Object.assign(known, fields);
  return new Proxy(function () {}, {
    get: (_, key) => (key in known ? known[key] : (known[key] = anything())),
    set: (_, key, value) => Reflect.set(known, key, value),
    apply: () => anything(),
    construct: () => anything(),
  });
}

function element() {
  const context = anything({ getImageData: () => ({ data: new Uint8ClampedArray(4) }), getError: () => 0 });
  const size = { width: 800, height: 600, offsetWidth: 800, offsetHeight: 600, clientWidth: 800, clientHeight: 600 };
  const box = { left: 0, top: 0, x: 0, y: 0, right: 800, bottom: 600, ...size };
  const own = { getContext: () => context, getBoundingClientRect: () => box, canPlayType: () => '', nodeType: 1 };
  return anything({ ...size, ...own, style: anything(), dataset: {} });
}

class Image {
  width = 1;
  height = 1;
  dataset = {};
  naturalWidth = 1024;
  naturalHeight = 1024;
  set src(_) {
    setImmediate(() => this.onload?.());
  }
  addEventListener() {}
  setAttribute() {}
  getAttribute() {}
  removeAttribute() {}
}

let pending = [];

/** Runs what asked for an animation frame. */
export function runAnimationFrame(time) {
  const callbacks = pending;
  pending = [];
  for (const callback of callbacks) callback(time);
}

const nothing = () => {};
const classes = 'Window HTMLCanvasElement HTMLVideoElement HTMLImageElement HTMLElement Element ImageData ImageBitmap';
const globals = {
  window: globalThis,
  self: globalThis,
  document: anything({
    readyState: 'complete',
    visibilityState: 'visible',
    hidden: false,
    createElement: element,
    getElementById: () => null,
    body: element(),
    documentElement: element(),
  }),
  navigator: { userAgent: 'node', appVersion: 'node', maxTouchPoints: 0, getGamepads: () => [] },
  screen: { width: 800, height: 600 },
  location: { protocol: 'http:', href: 'http://localhost/' },
  devicePixelRatio: 1,
  innerWidth: 800,
  innerHeight: 600,
  Image,
  AudioContext: function () {
    return anything({ decodeAudioData: () => Promise.resolve(anything()) });
  },
  addEventListener: nothing,
  removeEventListener: nothing,
  focus: nothing,
  requestAnimationFrame: (callback) => pending.push(callback),
  cancelAnimationFrame: nothing,
  ...Object.fromEntries(classes.split(' ').map((name) => [name, class {}])),
  ...Object.fromEntries(
    'Audio XMLHttpRequest ResizeObserver matchMedia getComputedStyle localStorage CanvasRenderingContext2D'
      .split(' ')
      .map((name) => [name, anything()]),
  ),
};
globals.top = globalThis;
// The benchmarks also run the rigs in a page, which has its own.
for (const [name, value] of Object.entries(globalThis.document ? {} : globals)) {
  Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
}
