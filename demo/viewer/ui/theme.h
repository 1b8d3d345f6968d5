// The colours and sizes of the interface.
#ifndef VIEWER_UI_THEME_H
#define VIEWER_UI_THEME_H

#define COLOR_PANEL 0x1a1c27ffu
#define COLOR_BORDER 0xffffff1cu
#define COLOR_SHADOW 0x00000066u
#define COLOR_WELL 0xffffff10u
#define COLOR_HOVER 0xffffff24u
#define COLOR_TEXT 0xe9ebf5ffu
#define COLOR_LABEL 0xa3a9c2ffu
#define COLOR_FAINT 0x636984ffu
#define COLOR_ACCENT 0xffc266ffu
#define COLOR_ACCENT_WASH 0xffc2662eu
#define COLOR_SELECTION 0xffc26655u
#define COLOR_PICTURE_GROUND 0x343950ffu
#define COLOR_ON_ACCENT 0x231a0cffu
#define COLOR_ERROR 0xff7a85ffu
#define COLOR_WHITE 0xffffffffu
#define COLOR_INK 0x0b0c12c8u
#define COLOR_AXIS_X 0xff6b7dffu
#define COLOR_AXIS_Y 0x8be87affu
#define COLOR_AXIS_Z 0x69b7ffffu

enum {
    TEXT_SIZE = 12,
    SMALL_TEXT_SIZE = 11,
    TITLE_TEXT_SIZE = 15,
    ROW_HEIGHT = 22,
    ROW_GAP = 3,
    PADDING = 10,
    MARGIN = 10, // Between panels and the window's edge.
    PANEL_RADIUS = 9,
    WIDGET_RADIUS = 5,
    BAR_HEIGHT = 36,
    SIDE_PANEL_WIDTH = 280,
    LABEL_WIDTH = 106,
    DIALOG_PADDING = 20,
    DIALOG_BUTTON_WIDTH = 96,
    DIALOG_BUTTON_HEIGHT = 30,
};

#endif
