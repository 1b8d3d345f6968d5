// The frame of a dialog, and the dialog that asks a question.
#include "viewer/ui/ui.h"

enum { QUESTION_WIDTH = 420, TITLE_HEIGHT = 28 };

box ui_dialog(ui *ui, float width, float height)
{
    width = fminf(width, ui->size.x - 2 * (DIALOG_PADDING + MARGIN));
    height = fminf(height, ui->size.y - 2 * (DIALOG_PADDING + MARGIN));
    const box inside = {roundf((ui->size.x - width) / 2), roundf((ui->size.y - height) / 2), width, height};
    sketch_fill(&ui->sketch, (box){0, 0, ui->size.x, ui->size.y}, 0, 0x05060a88);
    ui_plate(ui, box_inset(inside, -DIALOG_PADDING, -DIALOG_PADDING));
    return inside;
}

int ui_question(ui *ui, const char *title, const char *message, const answer *answers, uint32_t count)
{
    const box text = {.width = fminf(QUESTION_WIDTH, ui->size.x - 2 * (DIALOG_PADDING + MARGIN))};
    const float text_height = sketch_paragraph(&ui->sketch, text, message, TEXT_SIZE, 0) + 18;
    ui->column = ui_dialog(ui, text.width, TITLE_HEIGHT + text_height + DIALOG_BUTTON_HEIGHT + 2 * ROW_GAP);
    ui_scope(ui, title, 0);
    sketch_text(&ui->sketch, ui_row(ui, TITLE_HEIGHT), ALIGN_LEFT, title, TITLE_TEXT_SIZE, COLOR_TEXT);
    sketch_paragraph(&ui->sketch, ui_row(ui, text_height), message, TEXT_SIZE, COLOR_LABEL);
    const box row = ui_row(ui, DIALOG_BUTTON_HEIGHT);
    int given = input_is_enter(ui->input) ? (int)count - 1 : NO_ANSWER;
    for (uint32_t i = 0; i < count; i++) {
        const button_style style = i + 1 == count ? BUTTON_PRIMARY : BUTTON_PLAIN;
        if (ui_button(ui, ui_split(row, i, count), answers[i].label, style, NULL) || ui->input->key == answers[i].key) {
            given = (int)i;
        }
    }
    return given;
}
