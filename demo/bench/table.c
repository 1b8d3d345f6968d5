#include "bench/table.h"

#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <string.h>

enum {
    CELL_SIZE = 256,
    NARROWEST_COLUMN = 3, // Markdown's rule needs that many dashes.
};

static int count_code_points(const char *text)
{
    int count = 0;
    for (; *text; text++) {
        count += (*text & 0xc0) != 0x80;
    }
    return count;
}

void table_cell(table *grid, const char *format, ...)
{
    char text[CELL_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    int column = grid->column++;
    int length = count_code_points(text);
    if (grid->output) {
        int padding = grid->widths[column] - length;
        bool left = column < grid->text_columns;
        fprintf(grid->output, "| %*s%s%*s ", left ? 0 : padding, "", text, left ? padding : 0, "");
    } else if (length > grid->widths[column]) {
        grid->widths[column] = length;
    }
}

int decimals_for(double value)
{
    return value == 0 ? 0 : (int)fmax(0, 2 - floor(log10(fabs(value) * 1.0005)));
}

void table_number(table *grid, double value, const char *unit)
{
    if (value > 0) {
        table_cell(grid, "%.*f%s", decimals_for(value), value, unit);
    } else {
        table_cell(grid, "%s", "");
    }
}

void table_amount(table *grid, double value, const char *unit)
{
    static const char *const prefixes[] = {"", "k", "M", "G", "T"};
    size_t power = 0;
    for (; value >= 999.5 && power + 1 < sizeof prefixes / sizeof *prefixes; power++) {
        value /= 1000;
    }
    if (value > 0) {
        table_cell(grid, "%.*f%s%s%s", power ? decimals_for(value) : 0, value, power || *unit ? " " : "",
                   prefixes[power], unit);
    } else {
        table_cell(grid, "%s", "");
    }
}

static void print_rule(const table *grid)
{
    for (int column = 0; column < grid->columns; column++) {
        fputs("| ", grid->output);
        for (int i = 1; i < grid->widths[column]; i++) {
            fputc('-', grid->output);
        }
        fputs(column < grid->text_columns ? "- " : ": ", grid->output);
    }
    fputs("|\n", grid->output);
}

void table_end_row(table *grid)
{
    grid->columns = grid->column;
    grid->column = 0;
    if (grid->output) {
        fputs("|\n", grid->output);
        if (grid->rows == 0) {
            print_rule(grid);
        }
    }
    grid->rows++;
}

void table_headings(table *grid, const char *headings)
{
    while (*headings) {
        int length = (int)strcspn(headings, "|");
        table_cell(grid, "%.*s", length, headings);
        headings += length + (headings[length] == '|');
    }
    table_end_row(grid);
}

void table_print(FILE *output, const char *title, int text_columns, void (*fill)(table *, const void *),
                 const void *data)
{
    table grid = {.text_columns = text_columns};
    for (int column = 0; column < TABLE_MAX_COLUMNS; column++) {
        grid.widths[column] = NARROWEST_COLUMN;
    }
    fill(&grid, data);
    if (grid.rows > 1) {
        fprintf(output, "\n### %s\n\n", title);
        grid.output = output;
        grid.rows = 0;
        fill(&grid, data);
    }
}
