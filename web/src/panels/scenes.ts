import { ImGui } from '@mori2003/jsimgui';
import gallery from 'gallery';
import { Level } from 'ledgenav';
import { readSceneFile, sceneFromLevel, type Scene } from 'ledgenav/share';
import type { Shelf, Slot } from '../shelf.js';
import type { Toolbox } from '../tools.js';
import { button, listItem, note, plain, section } from '../ui/widgets.js';
import type { Viewer } from '../viewer.js';

function blankScene(): Scene {
  const rows = Array.from({ length: 24 }, (_, row) => (row < 22 ? '.' : '#').repeat(44));
  return { ...sceneFromLevel(Level.fromAscii(rows)), title: 'New level' };
}

function slotRow(viewer: Viewer, shelf: Shelf, { key, title, time }: Slot): void {
  const open = () => {
    if (key !== shelf.key && shelf.open(key)) viewer.source = undefined;
  };
  button(`x##${key}`, () => confirm(`Forget your changes to "${title}"?`) && shelf.forget(key), { hint: 'Forget it' });
  ImGui.SameLine();
  ImGui.AlignTextToFramePadding();
  const when = new Date(time).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
  listItem(`${plain(title)}##${key}`, key === shelf.key, open, `Last open on ${when}`);
}

export function scenesPanel(viewer: Viewer, tools: Toolbox, shelf: Shelf): void {
  const open = (scene: Scene) => {
    viewer.open(scene);
    viewer.source = undefined;
    tools.choose('Send');
  };
  button('New level', () => open(blankScene()), { width: -1, hint: 'A floor to paint on' });
  const work = shelf.slots.filter((slot) => slot.isEdited);
  section(`Your work (${work.length})###work`, false, () => {
    for (const slot of work) slotRow(viewer, shelf, slot);
    if (work.length === 0) note('Each scene that you edit is kept in this browser.');
  });
  section('Gallery', true, () => {
    for (const scene of gallery)
      listItem(scene.title, scene.title === viewer.title, () => open(readSceneFile(scene)), scene.about);
  });
}
