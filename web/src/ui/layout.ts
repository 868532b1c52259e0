// The first arrangement of the docked panels, in Dear ImGui's settings format.
export const DOCKSPACE_ID = 0x100;
/** Below this width in pixels, all panels share one dock under the level. */
const NARROW = 860;

interface Dock {
  /** Pixels along the direction in which the parent is split. */
  size: number;
  /** Panel names. A dock with neither these nor `parts` is the stage. */
  tabs?: string[];
  split?: 'X' | 'Y';
  parts?: [Dock, Dock];
}

const SIDE_TABS = ['Scenes', 'Show', 'Layers'];
const DETAIL_TABS = ['Profile', 'Actors', 'Why', 'Search', 'Share'];
const TIME_HEIGHT = 88;

const split = (direction: 'X' | 'Y', size: number, ...parts: [Dock, Dock]): Dock => ({ size, split: direction, parts });

function wideLayout(width: number, height: number): Dock {
  const [left, right, tools, stats] = [236, 312, 262, 176];
  const middle = split(
    'Y',
    width - left - right,
    { size: height - TIME_HEIGHT },
    { size: TIME_HEIGHT, tabs: ['Time'] },
  );
  const details = split('Y', right, { size: height - stats, tabs: DETAIL_TABS }, { size: stats, tabs: ['Stats'] });
  const side = split('Y', left, { size: tools, tabs: ['Tools'] }, { size: height - tools, tabs: SIDE_TABS });
  return split('X', width, side, split('X', width - left, middle, details));
}

function narrowLayout(width: number, height: number): Dock {
  const tabs = ['Tools', 'Time', ...SIDE_TABS, ...DETAIL_TABS, 'Stats'];
  if (width > height) return split('X', width, { size: width - 300 }, { size: 300, tabs });
  const size = Math.round(height * 0.38);
  return split('Y', height, { size: height - size }, { size, tabs });
}

export const isNarrow = (): boolean => innerWidth < NARROW;

/** The settings text, and the panels that are in front at first. */
export function firstLayout(width: number, height: number): { settings: string; front: string[] } {
  const [windows, nodes, front]: string[][] = [[], [], []];
  const hex = (id: number) => `0x${id.toString(16).toUpperCase().padStart(8, '0')}`;
  const visit = (dock: Dock, parent?: string, direction?: string) => {
    const id = hex(DOCKSPACE_ID + nodes.length);
    const size = direction === 'X' ? `${dock.size},${height}` : `${width},${dock.size}`;
    const head = parent
      ? `DockNode ID=${id} Parent=${parent} SizeRef=${size}`
      : `DockSpace ID=${id} Pos=0,0 Size=${width},${height}`;
    nodes.push(head + (dock.split ? ` Split=${dock.split}` : dock.tabs ? '' : ' CentralNode=1'));
    dock.tabs?.forEach((name, i) => windows.push(`[Window][${name}]\nSize=320,320\nCollapsed=0\nDockId=${id},${i}\n`));
    if (dock.tabs) front.push(dock.tabs[0]);
    dock.parts?.forEach((part) => visit(part, id, dock.split));
  };
  visit((isNarrow() ? narrowLayout : wideLayout)(width, height));
  return { settings: [...windows, '[Docking][Data]', ...nodes, ''].join('\n'), front };
}
