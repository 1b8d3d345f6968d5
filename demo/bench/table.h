// Markdown tables whose columns line up, so that they read as well in a terminal.
#ifndef BENCH_TABLE_H
#define BENCH_TABLE_H

#include <stdio.h>

enum { TABLE_MAX_COLUMNS = 12 };

typedef struct table {
    FILE *output; // Null while the cells are only measured.
    int widths[TABLE_MAX_COLUMNS];
    int text_columns; // These come first and keep left. The rest are numbers and keep right.
    int column;
    int columns;
    int rows;
} table;

// Calls `fill` twice, to measure and then to print. Its first row holds the headings. A table with no other row is
// left out, and so is its title.
void table_print(FILE *output, const char *title, int text_columns, void (*fill)(table *, const void *),
                 const void *data);

void table_cell(table *grid, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Three significant digits and then `unit`; an empty cell for 0.
void table_number(table *grid, double value, const char *unit);

// The same with a prefix, as in "1.25 MB".
void table_amount(table *grid, double value, const char *unit);

void table_end_row(table *grid);

// A row of headings, with "|" between them.
void table_headings(table *grid, const char *headings);

// The digits after the point that leave three significant ones.
int decimals_for(double value);

#endif
