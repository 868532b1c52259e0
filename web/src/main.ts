import gallery from 'gallery';
import { readSceneFile } from 'ledgenav/share';
import { acceptDrops } from './files.js';
import { FrameLoop } from './frame-loop.js';
import { Keyboard } from './keyboard.js';
import style from './page.css';
import { Shelf } from './shelf.js';
import { openFirstScene } from './start.js';
import { Toolbox } from './tools.js';
import { PointerRouter } from './ui/pointer.js';
import { widgetRects } from './ui/widgets.js';
import { Viewer } from './viewer.js';

function listenToPointer(surface: HTMLElement, viewer: Viewer, tools: Toolbox, loop: FrameLoop): void {
  new PointerRouter(surface, viewer.gui, viewer.camera, {
    hover: (position) => {
      viewer.hover = position;
      loop.wake(false);
    },
    click: (position) => viewer.attempt(() => tools.click(position)),
    startDrag: (position) => tools.startDrag(position),
    movedCamera: (isPan) => {
      viewer.isFitted = false;
      viewer.follows &&= !isPan;
    },
    touched: (isOnPanel) => loop.wake(isOnPanel),
  });
}

async function start(viewer: Viewer): Promise<void> {
  const tools = new Toolbox(viewer);
  const shelf = new Shelf(viewer);
  const surface = Object.assign(document.createElement('div'), { id: 'surface' });
  document.body.prepend(surface);
  await viewer.gui.start();
  await openFirstScene(viewer, shelf);

  const loop = new FrameLoop(viewer, tools, new Keyboard(viewer, tools), shelf);
  surface.append(...loop.painter.canvases, viewer.gui.canvas);
  listenToPointer(surface, viewer, tools, loop);
  acceptDrops(viewer);
  viewer.wake = () => loop.wake();
  addEventListener('resize', viewer.wake);
  viewer.gui.canvas.focus();
  viewer.wake();
  // For the browser's console, and for scripts that drive the page.
  Object.assign(window, { ledgenavViewer: { viewer, tools, loop, widgetRects } });
}

const viewer = new Viewer(readSceneFile(gallery[0]));
document.head.append(Object.assign(document.createElement('style'), { textContent: style }));
document.body.append(viewer.notice.element);
viewer.notice.placeOn(viewer.gui.stage);
start(viewer).catch((error: Error) =>
  viewer.notice.error(`The viewer cannot start; it needs WebGL 2 and WebAssembly. ${error.message}`),
);
