#include "bench/report.h"

#include <string.h>
#include <unistd.h>

#include "bench/table.h"

static const char *const measure_names[] = {[BENCH_FRAME] = "frame", [BENCH_HOST] = "host", [BENCH_CPU] = "CPU"};

// What a table or a list says about one contender that was measured.
typedef struct row {
    const bench_results *results;
    const case_result *result;
    const bench_case *benchmark;
    const entry *ours;
    const entry *of;
} row;

// Start with only `results` set.
static bool next_row(row *at)
{
    const case_result *end = at->results->cases + at->results->case_count;
    for (at->result = at->result ? at->result : at->results->cases; at->result < end; at->result++) {
        at->benchmark = at->result->benchmark;
        at->ours = at->result->entries;
        for (at->of = at->of ? at->of + 1 : at->ours; at->of < at->ours + at->result->entry_count; at->of++) {
            if (at->of->outcome == OUTCOME_MEASURED) {
                return true;
            }
        }
        at->of = NULL;
    }
    return false;
}

static double speed_up(const row *at)
{
    return compared_ms(at->result, at->of) / compared_ms(at->result, at->ours);
}

static void start_row(table *grid, const row *at)
{
    table_cell(grid, "%s", at->benchmark->name);
    table_cell(grid, "%s", at->of->contender->name);
}

static void difference_cell(table *grid, const row *at)
{
    if (at->of->rival->tolerance >= 1) {
        table_cell(grid, "by design");
    } else {
        double percent = 100 * at->of->difference;
        table_cell(grid, "%.*f%%", percent < 1e-3 ? 0 : decimals_for(percent) - 1 + (percent >= 99.95), percent);
    }
}

static void fill_speed_ups(table *grid, const void *results)
{
    table_headings(grid, "Case|Against|Time|Ours, ms|Other, ms|Speed-up|Target|Output differs");
    for (row at = {.results = results}; next_row(&at);) {
        if (!at.of->rival) {
            continue;
        }
        double target = at.of->rival->target;
        start_row(grid, &at);
        table_cell(grid, "%s", measure_names[at.benchmark->measure]);
        table_number(grid, compared_ms(at.result, at.ours), "");
        table_number(grid, compared_ms(at.result, at.of), "");
        table_number(grid, speed_up(&at), "");
        if (target > 0) {
            table_cell(grid, "%g, %s", target, speed_up(&at) >= target ? "met" : "missed");
        } else {
            table_cell(grid, "%s", "");
        }
        difference_cell(grid, &at);
        table_end_row(grid);
    }
}

static void timing_cell(table *grid, timing time)
{
    char spread[32];
    snprintf(spread, sizeof spread, " ±%2.0f%%", 100 * time.spread);
    table_number(grid, time.median_ms, spread);
}

static void fill_times(table *grid, const void *data)
{
    const bench_results *results = data;
    table_headings(grid, results->on_gpu ? "Case|Contender|Frame, ms|Host, ms|Worst host, ms|Start-up, ms|GPU, ms"
                                         : "Case|Contender|Frame, ms|Host, ms|Worst host, ms|Start-up, ms");
    for (row at = {.results = results}; next_row(&at);) {
        if (at.of->scale != 1) {
            continue;
        }
        start_row(grid, &at);
        timing_cell(grid, at.benchmark->measure == BENCH_CPU ? (timing){0} : at.of->frame);
        timing_cell(grid, at.of->host);
        table_number(grid, at.of->host.worst_ms, "");
        table_number(grid, at.of->startup_ms, "");
        if (results->on_gpu) {
            timing_cell(grid, at.of->gpu);
        }
        table_end_row(grid);
    }
}

static double per_second(const row *at, double count, double milliseconds)
{
    uint32_t repeats = at->benchmark->repeats;
    return 1000 * count / (milliseconds * (repeats ? repeats : 1));
}

static void fill_work(table *grid, const void *results)
{
    table_headings(grid,
                   "Case|Contender|Draws|Upload|GPU memory|Process memory|Throughput, a second|Triangles a second");
    for (row at = {.results = results}; next_row(&at);) {
        if (at.of->scale != 1) {
            continue;
        }
        const peer_counts *counts = &at.of->counts;
        char unit[64];
        snprintf(unit, sizeof unit, " %s", at.benchmark->unit ? at.benchmark->unit : "items");
        start_row(grid, &at);
        table_cell(grid, "%.0d", (int)counts->draw_calls);
        if (counts->uploaded_bytes == 0 && counts->draw_calls > 0 && !at.of->contender->program) {
            table_cell(grid, "0 B");
        } else {
            table_amount(grid, counts->uploaded_bytes, "B");
        }
        table_amount(grid, counts->gpu_bytes, "B");
        table_amount(grid, at.of->memory_bytes, "B");
        double throughput = per_second(&at, counts->items, compared_ms(at.result, at.of));
        table_amount(grid, throughput, unit + (throughput < 999.5));
        table_amount(grid, per_second(&at, counts->triangles, at.of->frame.median_ms), "");
        table_end_row(grid);
    }
}

static void ratio_cell(table *grid, double grown, double plain)
{
    table_number(grid, plain > 0 ? grown / plain : 0, "×");
}

static void fill_growth(table *grid, const void *results)
{
    table_headings(grid, "Case|Ten times the|Frame|Host|Start-up|Process memory");
    for (row at = {.results = results}; next_row(&at);) {
        if (at.of->scale == 1) {
            continue;
        }
        table_cell(grid, "%s", at.benchmark->name);
        table_cell(grid, "%s", at.benchmark->growth);
        ratio_cell(grid, at.benchmark->measure == BENCH_CPU ? 0 : at.of->frame.median_ms, at.ours->frame.median_ms);
        ratio_cell(grid, at.of->host.median_ms, at.ours->host.median_ms);
        ratio_cell(grid, at.of->startup_ms, at.ours->startup_ms);
        ratio_cell(grid, at.of->memory_bytes, at.ours->memory_bytes);
        table_end_row(grid);
    }
}

static void fill_notes(table *grid, const void *results)
{
    table_headings(grid, "Case|Contender|Figure|Value");
    for (row at = {.results = results}; next_row(&at);) {
        for (int i = 0; i < at.of->note_count && at.of->scale == 1; i++) {
            double value = at.of->notes[i].value;
            start_row(grid, &at);
            table_cell(grid, "%s", at.of->notes[i].label);
            table_cell(grid, "%.*f", value == (double)(long long)value ? 0 : decimals_for(value), value);
            table_end_row(grid);
        }
    }
}

static void print_processor(FILE *output)
{
    char line[256];
    char name[sizeof line] = "unknown processor";
    FILE *file = fopen("/proc/cpuinfo", "r");
    if (file) {
        while (fgets(line, sizeof line, file) && sscanf(line, "model name : %255[^\n]", name) != 1) {
        }
        fclose(file);
    }
    fprintf(output, "- Machine: %s, %ld logical cores.\n", name, sysconf(_SC_NPROCESSORS_ONLN));
}

static void print_driver(FILE *output, const bench_results *results)
{
    const char *version = strchr(results->driver, '\n');
    if (!version) {
        return;
    }
    fprintf(output, "- Driver: %.*s, %s, at %d x %d.\n", (int)(version - results->driver), results->driver, version + 1,
            PEER_WIDTH, PEER_HEIGHT);
    if (!results->on_gpu) {
        fprintf(output, "- **Frame times come from a software rasteriser, not a GPU.** Host times %s.\n",
                results->host_on_idle_driver ? "come from Mesa's no-op driver" : "include its vertex shading");
    }
}

void report_absences(FILE *output, const char *lead, const case_result *result)
{
    for (const entry *of = result->entries; of < result->entries + result->entry_count; of++) {
        if (of->outcome != OUTCOME_MEASURED) {
            fprintf(output, "%s%s: %s%s %s: %s\n", lead, result->benchmark->name, of->contender->name,
                    of->scale == 1 ? "" : " at ten times the workload",
                    of->outcome == OUTCOME_MISSING ? "is missing" : "failed", of->reason);
        }
    }
}

void report_tables(FILE *output, const bench_results *results)
{
    print_processor(output);
    print_driver(output, results);
    for (int i = 0; i < results->case_count; i++) {
        report_absences(output, "- ", &results->cases[i]);
    }
    table_print(output, "Speed-ups", 3, fill_speed_ups, results);
    table_print(output, "Times", 2, fill_times, results);
    table_print(output, "Work and memory", 2, fill_work, results);
    table_print(output, "Growth", 2, fill_growth, results);
    table_print(output, "Other figures", 3, fill_notes, results);
    fputs("\n### Workloads\n\n", output);
    for (int i = 0; i < results->case_count; i++) {
        const bench_case *benchmark = results->cases[i].benchmark;
        fprintf(output, "- `%s`: %s\n", benchmark->name, benchmark->summary);
    }
}

// Names are the benchmark's own, and hold nothing that needs escaping.
void report_json(FILE *output, const bench_results *results)
{
    const char *separator = "";
    fputs("[", output);
    for (row at = {.results = results}; next_row(&at);) {
        if (at.of->rival) {
            fprintf(output, "%s\n  {\"case\": \"%s\", \"against\": \"%s\", ", separator, at.benchmark->name,
                    at.of->contender->name);
            fprintf(output, "\"ours_ms\": %.17g, \"other_ms\": %.17g, \"speedup\": %.17g}",
                    compared_ms(at.result, at.ours), compared_ms(at.result, at.of), speed_up(&at));
            separator = ",";
        }
    }
    fputs(*separator ? "\n]\n" : "]\n", output);
}
