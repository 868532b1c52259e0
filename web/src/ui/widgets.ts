// Dear ImGui's widgets in the form that the panels use: a value goes in, and a callback hears of a change.
import {
  ImGui,
  ImGuiCol,
  ImGuiColorEditFlags,
  ImGuiComboFlags,
  ImGuiHoveredFlags,
  ImGuiSliderFlags,
  ImGuiTreeNodeFlags,
  ImVec2,
} from '@mori2003/jsimgui';
import type { Rect } from '../camera.js';
import { packColor, uiColors } from './theme.js';

/** Where each widget of the last frame is, by its label, so that a script can click it. */
export const widgetRects = new Map<string, Rect>();

/** The share of a row that the label takes. */
const LABEL_SHARE = 0.52;

let deferred: (() => unknown)[] = [];

/** Callbacks run after the frame, so that one which throws or replaces the scene leaves no panel half drawn. */
export function takeCallbacks(): (() => unknown)[] {
  const taken = deferred;
  deferred = [];
  return taken;
}

export function lastItemRect(): Rect {
  const [min, max] = [ImGui.GetItemRectMin(), ImGui.GetItemRectMax()];
  return { x: min.x, y: min.y, width: max.x - min.x, height: max.y - min.y };
}

/** Keeps a name from a file from being read as a widget's "##id". */
export const plain = (name: string): string => name.replace(/#(?=#|$)/g, '# ');

/** "maxFallSpeed" as "Max fall speed". */
export function titleOf(name: string): string {
  return name[0].toUpperCase() + name.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

function tooltip(hint: string | undefined): void {
  if (!hint || !ImGui.IsItemHovered(ImGuiHoveredFlags.AllowWhenDisabled) || ImGui.IsAnyMouseDown()) return;
  if (!ImGui.BeginTooltip()) return;
  ImGui.PushTextWrapPos(280);
  ImGui.Text(hint);
  ImGui.PopTextWrapPos();
  ImGui.EndTooltip();
}

function finish(label: string, isChanged: boolean, callback: () => unknown, hint?: string): void {
  widgetRects.set(label, lastItemRect());
  tooltip(hint);
  if (isChanged) deferred.push(callback);
}

export function text(content: string, color = uiColors.text): void {
  ImGui.PushStyleColor(ImGuiCol.Text, packColor(color));
  ImGui.TextWrapped(content);
  ImGui.PopStyleColor();
}

export const note = (content: string): void => text(content, uiColors.dim);
export const heading = (title: string): void => ImGui.SeparatorText(plain(title));

/** Starts a row, and leaves the rest of it to the next widget. */
export function rowLabel(label: string, hint?: string, color = uiColors.text): void {
  const start = ImGui.GetCursorPosX();
  const width = Math.min(ImGui.GetContentRegionAvail().x * LABEL_SHARE, 190);
  ImGui.AlignTextToFramePadding();
  ImGui.PushTextWrapPos(start + width - 4);
  ImGui.PushStyleColor(ImGuiCol.Text, packColor(color));
  ImGui.Text(label);
  ImGui.PopStyleColor();
  ImGui.PopTextWrapPos();
  tooltip(hint);
  ImGui.SameLine(start + width);
  ImGui.SetNextItemWidth(-1);
}

/** A row that is only read. */
export function fact(label: string, value: string, labelWidth = 104): void {
  ImGui.TextDisabled(label);
  ImGui.SameLine(labelWidth + 9);
  text(value);
}

export interface ButtonOptions {
  hint?: string;
  isOn?: boolean;
  isDisabled?: boolean;
  /** Pixels; -1 fills the row. */
  width?: number;
}

export function button(label: string, onClick: () => unknown, options: ButtonOptions = {}): void {
  const slots = options.isOn ? [ImGuiCol.Button, ImGuiCol.ButtonHovered] : [];
  for (const slot of slots) ImGui.PushStyleColor(slot, packColor(uiColors.accent));
  ImGui.BeginDisabled(options.isDisabled ?? false);
  const isClicked = ImGui.Button(label, new ImVec2(options.width ?? 0, 0));
  ImGui.EndDisabled();
  ImGui.PopStyleColor(slots.length);
  finish(label, isClicked, onClick, options.hint);
}

/** Buttons of one width, in as many columns as fit. */
export function buttonGrid(leastWidth: number, buttons: [string, () => unknown, ButtonOptions?][]): void {
  const available = ImGui.GetContentRegionAvail().x + 6;
  const columns = Math.min(buttons.length, Math.max(1, Math.floor(available / (leastWidth + 6))));
  buttons.forEach(([label, onClick, options], i) => {
    if (i % columns > 0) ImGui.SameLine();
    button(label, onClick, { ...options, width: Math.floor(available / columns) - 6 });
  });
}

export function checkbox(label: string, value: boolean, onChange: (value: boolean) => unknown, hint?: string): void {
  finish(label, ImGui.Checkbox(label, [value]), () => onChange(!value), hint);
}

export function listItem(label: string, isSelected: boolean, onClick: () => unknown, hint?: string): void {
  finish(label, ImGui.Selectable(label, isSelected), onClick, hint);
}

/** A drop-down list with no label of its own. */
export function dropDown(
  id: string,
  names: readonly string[],
  index: number,
  onChange: (index: number) => unknown,
): void {
  const rect = () => widgetRects.set(id, lastItemRect());
  if (!ImGui.BeginCombo(`##${id}`, plain(names[index] ?? ''), ImGuiComboFlags.HeightLarge)) return void rect();
  names.forEach((name, i) => {
    ImGui.PushIDInt(i);
    listItem(plain(name), i === index, () => onChange(i));
    ImGui.PopID();
  });
  ImGui.EndCombo();
}

export interface SliderOptions {
  min: number;
  max: number;
  /** A printf format. */
  format: string;
  isLogarithmic?: boolean;
}

/** A slider with no label of its own. Ctrl+click types a value, which may lie outside its range. */
export function slider(id: string, value: number, options: SliderOptions, onChange: (value: number) => unknown): void {
  const held: [number] = [value];
  const isChanged = ImGui.SliderFloat(
    `##${id}`,
    held,
    options.min,
    options.max,
    options.format,
    ImGuiSliderFlags.NoRoundToFormat | (options.isLogarithmic ? ImGuiSliderFlags.Logarithmic : 0),
  );
  finish(id, isChanged, () => onChange(held[0]));
}

/** A patch of 0xRRGGBB that opens a picker. */
export function colorField(id: string, rgb: number, onChange: (rgb: number) => unknown): void {
  const held = [16, 8, 0].map((shift) => ((rgb >> shift) & 255) / 255) as [number, number, number];
  const isChanged = ImGui.ColorEdit3(`##${id}`, held, ImGuiColorEditFlags.NoInputs);
  finish(id, isChanged, () => onChange(held.reduce((sum, part) => sum * 256 + Math.round(part * 255), 0)));
}

/** A line of text with no label of its own. */
export function textInput(id: string, value: string, placeholder: string, onChange: (value: string) => unknown): void {
  const held: [string] = [value];
  finish(id, ImGui.InputTextWithHint(`##${id}`, placeholder, held, 512), () => onChange(held[0]));
}

/** A patch of colour before the next widget. */
export function swatch(rgb: number, isRound = false): void {
  const { x, y } = ImGui.GetCursorScreenPos();
  const middle = y + ImGui.GetFrameHeight() / 2;
  const list = ImGui.GetWindowDrawList();
  if (isRound) list.AddCircleFilled(new ImVec2(x + 7, middle), 4.5, packColor(rgb));
  else list.AddRectFilled(new ImVec2(x, middle - 2), new ImVec2(x + 14, middle + 2), packColor(rgb), 2);
  ImGui.Dummy(new ImVec2(14, ImGui.GetFrameHeight()));
  ImGui.SameLine();
}

/** Draws `content` while its header is open. */
export function section(title: string, isOpenAtFirst: boolean, content: () => void): void {
  const isOpen = ImGui.CollapsingHeader(title, isOpenAtFirst ? ImGuiTreeNodeFlags.DefaultOpen : 0);
  widgetRects.set(title, lastItemRect());
  if (!isOpen) return;
  ImGui.PushID(title);
  content();
  ImGui.PopID();
}

export function legendRow(color: number, label: string): void {
  swatch(color, true);
  ImGui.AlignTextToFramePadding();
  text(label);
}

export const formatNumber = (value: number): string => String(Number(value.toFixed(3)));
