import { ImGui, ImGuiCol, ImGuiDir, ImVec2 } from '@mori2003/jsimgui';

export const uiColors = {
  text: 0xdfe6f3,
  dim: 0x8f9bb8,
  accent: 0x2f6fd0,
  good: 0x6ee7a0,
  warn: 0xffcf6b,
  bad: 0xff8590,
};

/** Dear ImGui's form of 0xRRGGBB. */
export function packColor(rgb: number, alpha = 1): number {
  return ((Math.round(alpha * 255) << 24) | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16)) >>> 0;
}

const PALETTE: [rgb: number, ...slots: (keyof typeof ImGuiCol)[]][] = [
  [uiColors.text, 'Text'],
  [uiColors.dim, 'TextDisabled'],
  [0x1a2032, 'WindowBg', 'TabSelected', 'TabDimmedSelected'],
  [0x11162a, 'TitleBg', 'TitleBgActive', 'MenuBarBg', 'Tab', 'TabDimmed', 'PopupBg', 'ScrollbarBg'],
  [0x2d3753, 'Border', 'Separator'],
  [0x262f49, 'FrameBg', 'CheckboxSelectedBg'],
  [0x303c5e, 'Button', 'Header', 'FrameBgHovered', 'ScrollbarGrab'],
  [0x3d4d7a, 'ButtonHovered', 'HeaderHovered', 'TabHovered', 'FrameBgActive'],
  [uiColors.accent, 'ButtonActive', 'HeaderActive', 'PlotHistogram'],
  [0x3a63ad, 'SliderGrab', 'SliderGrabActive'],
  [0x6cb0ff, 'CheckMark', 'PlotLines', 'TabSelectedOverline', 'TabDimmedSelectedOverline'],
];

export function applyStyle(): void {
  ImGui.GetIO().Fonts.AddFontDefaultVector();
  const isTouch = matchMedia('(pointer: coarse)').matches;
  Object.assign(ImGui.GetStyle(), {
    FontSizeBase: 13,
    WindowPadding: new ImVec2(9, 8),
    FramePadding: new ImVec2(5, isTouch ? 9 : 4),
    ItemSpacing: new ImVec2(6, 5),
    FrameRounding: 4,
    GrabRounding: 3,
    GrabMinSize: 8,
    PopupRounding: 4,
    TabRounding: 3,
    WindowBorderSize: 0,
    ScrollbarSize: 11,
    WindowMenuButtonPosition: ImGuiDir._None,
    TabMinWidthShrink: 1000,
    HoverStationaryDelay: 0,
  });
}

/** Returns how many colours to pop. */
export function pushColors(): number {
  const entries = PALETTE.flatMap(([rgb, ...slots]) => slots.map((slot) => [ImGuiCol[slot], packColor(rgb)]));
  for (const [slot, color] of entries) ImGui.PushStyleColor(slot, color);
  return entries.length;
}
