#include "viewer/ui/text_field.h"

#include <stdio.h>
#include <string.h>

#include "viewer/support.h"

#define STB_TEXTEDIT_CHARTYPE uint32_t
#include <stb_textedit.h>

enum { TEXT_INSET = 5, LONGEST_CHARACTER = 4 };

// stb_textedit counts in characters, so the text is held both ways.
typedef struct text_field {
    STB_TexteditState state;
    uint32_t characters[PATH_SIZE];
    int count;
    char text[PATH_SIZE];
    size_t size;
    float scroll;
    sketch *sketch;
} text_field;

// Writes characters as UTF-8, unless `text` is null. Returns the number of bytes before its end.
static size_t encode(const uint32_t *characters, int count, char *text)
{
    static const uint8_t lead_bits[] = {0, 0xc0, 0xe0, 0xf0};
    size_t length = 0;
    for (const uint32_t *at = characters; at < characters + count; at++) {
        const int more = (*at >= 0x80) + (*at >= 0x800) + (*at >= 0x10000);
        for (int i = more; text && i >= 0; i--) {
            text[length + more - i] = (char)(i == more ? lead_bits[more] | *at >> 6 * i : 0x80 | (*at >> 6 * i & 0x3f));
        }
        length += more + 1;
    }
    if (text) {
        text[length] = '\0';
    }
    return length;
}

// Reads whole characters for as long as they take less than `size` bytes. Returns how many.
static int decode(const char *text, size_t length, size_t size, uint32_t *characters)
{
    int count = 0;
    size_t bytes = 0;
    for (const char *at = text; at < text + length; count++) {
        characters[count] = next_code_point(&at);
        bytes += encode(&characters[count], 1, NULL);
        if (bytes >= size) {
            break;
        }
    }
    return count;
}

static float width_of(const text_field *field, int first, int end)
{
    float width = 0;
    for (int i = first; i < end; i++) {
        width += sketch_character_width(field->sketch, field->characters[i], TEXT_SIZE);
    }
    return width;
}

static void lay_out_row(StbTexteditRow *row, const text_field *field, int first)
{
    *row = (StbTexteditRow){.x1 = width_of(field, first, field->count),
                            .baseline_y_delta = 1,
                            .ymax = 1,
                            .num_chars = field->count - first};
}

static void delete_characters(text_field *field, int at, int count)
{
    field->count -= count;
    memmove(&field->characters[at], &field->characters[at + count], (size_t)(field->count - at) * sizeof(uint32_t));
    encode(field->characters, field->count, field->text);
}

static bool insert_characters(text_field *field, int at, const uint32_t *characters, int count)
{
    if (encode(field->characters, field->count, NULL) + encode(characters, count, NULL) >= field->size) {
        return false;
    }
    memmove(&field->characters[at + count], &field->characters[at], (size_t)(field->count - at) * sizeof(uint32_t));
    memcpy(&field->characters[at], characters, (size_t)count * sizeof(uint32_t));
    field->count += count;
    encode(field->characters, field->count, field->text);
    return true;
}

static bool parts_words(uint32_t character)
{
    return character == ' ' || character == '/';
}

// A key is GLFW's number, with these flags.
enum { WITH_SHIFT = 1 << 16, WITH_CONTROL = 1 << 17 };

#define STB_TEXTEDIT_STRING text_field
#define STB_TEXTEDIT_STRINGLEN(field) ((field)->count)
#define STB_TEXTEDIT_LAYOUTROW lay_out_row
#define STB_TEXTEDIT_GETWIDTH(field, first, index) width_of(field, (first) + (index), (first) + (index) + 1)
#define STB_TEXTEDIT_KEYTOTEXT(key) (-1)
#define STB_TEXTEDIT_GETCHAR(field, index) ((field)->characters[index])
#define STB_TEXTEDIT_NEWLINE '\n'
#define STB_TEXTEDIT_DELETECHARS delete_characters
#define STB_TEXTEDIT_INSERTCHARS insert_characters
#define STB_TEXTEDIT_IS_SPACE parts_words
#define STB_TEXTEDIT_K_SHIFT WITH_SHIFT
#define STB_TEXTEDIT_K_LEFT GLFW_KEY_LEFT
#define STB_TEXTEDIT_K_RIGHT GLFW_KEY_RIGHT
#define STB_TEXTEDIT_K_UP GLFW_KEY_UP
#define STB_TEXTEDIT_K_DOWN GLFW_KEY_DOWN
#define STB_TEXTEDIT_K_PGUP GLFW_KEY_PAGE_UP
#define STB_TEXTEDIT_K_PGDOWN GLFW_KEY_PAGE_DOWN
#define STB_TEXTEDIT_K_LINESTART GLFW_KEY_HOME
#define STB_TEXTEDIT_K_LINEEND GLFW_KEY_END
#define STB_TEXTEDIT_K_TEXTSTART (WITH_CONTROL | GLFW_KEY_HOME)
#define STB_TEXTEDIT_K_TEXTEND (WITH_CONTROL | GLFW_KEY_END)
#define STB_TEXTEDIT_K_WORDLEFT (WITH_CONTROL | GLFW_KEY_LEFT)
#define STB_TEXTEDIT_K_WORDRIGHT (WITH_CONTROL | GLFW_KEY_RIGHT)
#define STB_TEXTEDIT_K_DELETE GLFW_KEY_DELETE
#define STB_TEXTEDIT_K_BACKSPACE GLFW_KEY_BACKSPACE
#define STB_TEXTEDIT_K_UNDO (WITH_CONTROL | GLFW_KEY_Z)
#define STB_TEXTEDIT_K_REDO (WITH_CONTROL | GLFW_KEY_Y)
#define STB_TEXTEDIT_IMPLEMENTATION
#include <stb_textedit.h>

static void select_characters(text_field *field, int first, int end)
{
    field->state.select_start = first;
    field->state.select_end = field->state.cursor = end;
}

static void find_selection(const text_field *field, int *first, int *end)
{
    const int ends[2] = {field->state.select_start, field->state.select_end};
    *first = (int)clamp(ends[ends[1] < ends[0]], 0, field->count);
    *end = (int)clamp(ends[ends[1] >= ends[0]], 0, field->count);
}

void text_field_start(ui *ui, uint32_t id, const char *text, size_t size)
{
    text_field *field = ui->text_field = ui->text_field ? ui->text_field : allocate(1, sizeof *field);
    ui->typing = id;
    ui->typing_seen = true;
    stb_textedit_initialize_state(&field->state, true);
    field->sketch = &ui->sketch;
    field->size = size < PATH_SIZE ? size : PATH_SIZE;
    field->scroll = 0;
    field->count = decode(text, strlen(text), field->size, field->characters);
    snprintf(field->text, field->size, "%s", text); // Bytes that are no UTF-8 stay, until the text is edited.
    select_characters(field, 0, field->count);
}

void text_field_select(ui *ui, size_t first_byte, size_t end_byte)
{
    uint32_t counted[PATH_SIZE];
    text_field *field = ui->text_field;
    select_characters(field, decode(field->text, first_byte, field->size, counted),
                      decode(field->text, end_byte, field->size, counted));
}

const char *text_field_text(const ui *ui)
{
    return ui->text_field->text;
}

// Replaces the selection by as much of a line as there is room for.
static void insert(text_field *field, const char *text)
{
    uint32_t characters[PATH_SIZE];
    int first, end;
    find_selection(field, &first, &end);
    const size_t kept =
        encode(field->characters, first, NULL) + encode(&field->characters[end], field->count - end, NULL);
    const int count = decode(text, strcspn(text, "\r\n"), field->size - kept, characters);
    if (count > 0) {
        stb_textedit_paste(field, &field->state, characters, count);
    }
}

static void copy_selection(const text_field *field)
{
    char text[PATH_SIZE];
    int first, end;
    find_selection(field, &first, &end);
    if (encode(&field->characters[first], end - first, text)) {
        glfwSetClipboardString(NULL, text);
    }
}

static void press_key(text_field *field, int key)
{
    switch (key & ~WITH_SHIFT) {
    case WITH_CONTROL | GLFW_KEY_A:
        select_characters(field, 0, field->count);
        break;
    case WITH_CONTROL | GLFW_KEY_C:
        copy_selection(field);
        break;
    case WITH_CONTROL | GLFW_KEY_X:
        copy_selection(field);
        stb_textedit_cut(field, &field->state);
        break;
    case WITH_CONTROL | GLFW_KEY_V: {
        const char *pasted = glfwGetClipboardString(NULL);
        insert(field, pasted ? pasted : "");
        break;
    }
    case WITH_CONTROL | GLFW_KEY_BACKSPACE:
    case WITH_CONTROL | GLFW_KEY_DELETE:
        if (!STB_TEXT_HAS_SELECTION(&field->state)) {
            const bool back = (key & ~WITH_SHIFT) == (WITH_CONTROL | GLFW_KEY_BACKSPACE);
            stb_textedit_key(field, &field->state, WITH_SHIFT | WITH_CONTROL | (back ? GLFW_KEY_LEFT : GLFW_KEY_RIGHT));
        }
        stb_textedit_cut(field, &field->state);
        break;
    case STB_TEXTEDIT_K_UNDO:
    case STB_TEXTEDIT_K_REDO:
        stb_textedit_key(field, &field->state, key & WITH_SHIFT ? STB_TEXTEDIT_K_REDO : key);
        select_characters(field, field->state.cursor, field->state.cursor);
        break;
    case GLFW_KEY_UP:
    case GLFW_KEY_DOWN:
    case GLFW_KEY_PAGE_UP:
    case GLFW_KEY_PAGE_DOWN:
        break; // They are for the list that goes with the field.
    default:
        stb_textedit_key(field, &field->state, key);
    }
}

static void select_word(text_field *field)
{
    int first = field->state.cursor;
    int end = first;
    while (first > 0 && !parts_words(field->characters[first - 1])) {
        first--;
    }
    while (end < field->count && !parts_words(field->characters[end])) {
        end++;
    }
    select_characters(field, first, end);
}

static void follow_mouse(text_field *field, const input *input, touch touch, float left)
{
    const float x = input->pointer.x - left + field->scroll;
    if (touch.pressed && !(input->modifiers & GLFW_MOD_SHIFT)) {
        stb_textedit_click(field, &field->state, x, 0);
        if (input->double_click) {
            select_word(field);
        }
    } else if (touch.pressed || (touch.held && input->dragged && input->motion.x != 0)) {
        stb_textedit_drag(field, &field->state, x, 0);
    }
}

static void sketch_field(text_field *field, box area)
{
    sketch *sketch = field->sketch;
    const box line = box_inset(area, TEXT_INSET, (area.height - ROW_HEIGHT) / 2 + 3);
    const float caret = width_of(field, 0, field->state.cursor);
    const float hidden = fmaxf(width_of(field, 0, field->count) - line.width, 0);
    field->scroll = ceilf(fminf((float)clamp(field->scroll, caret - line.width, caret), hidden));
    sketch_fill(sketch, area, WIDGET_RADIUS, color_with_alpha(COLOR_INK, 0xff));
    sketch_outline(sketch, area, WIDGET_RADIUS, 1, COLOR_ACCENT);

    const box clip = sketch->clip;
    const float left = line.x - field->scroll;
    int first, end;
    find_selection(field, &first, &end);
    sketch->clip = box_overlap(clip, box_inset(area, 2, 0));
    if (first < end) {
        sketch_fill(sketch, (box){left + width_of(field, 0, first), line.y, width_of(field, first, end), line.height},
                    2, COLOR_SELECTION);
    }
    sketch_text(sketch, (box){left, line.y, line.width + hidden + 1, line.height}, ALIGN_LEFT, field->text, TEXT_SIZE,
                COLOR_TEXT);
    sketch_fill(sketch, (box){left + caret, line.y, 1, line.height}, 0, COLOR_ACCENT);
    sketch->clip = clip;
}

void text_field_step(ui *ui, box area, touch touch)
{
    text_field *field = ui->text_field;
    input *input = ui->input;
    const int flags = (input->modifiers & GLFW_MOD_SHIFT ? WITH_SHIFT : 0) |
                      (input->modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER) ? WITH_CONTROL : 0);
    // Some layouts type letters with what Windows reports as Ctrl and Alt.
    if (input->key && !(input->modifiers & GLFW_MOD_ALT)) {
        press_key(field, input->key | flags);
    }
    if (input->character) {
        char text[LONGEST_CHARACTER + 1];
        encode(&input->character, 1, text);
        insert(field, text);
    }
    follow_mouse(field, input, touch, area.x + TEXT_INSET);
    sketch_field(field, area);
    ui->typing_seen = true;
}
