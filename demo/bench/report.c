#include "bench/report.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

#include "bench/table.h"
#include "bench/tiles/views.h"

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

static void target_cell(table *grid, double target, bool met)
{
    if (target > 0) {
        table_cell(grid, "%g, %s", target, met ? "met" : "missed");
    } else {
        table_cell(grid, "%s", "");
    }
}

static void fill_speed_ups(table *grid, const void *results)
{
    table_headings(grid, "Case|Against|Time|Ours, ms|Other, ms|Speed-up|Target|Output differs");
    for (row at = {.results = results}; next_row(&at);) {
        if (!at.of->rival || at.benchmark->group) {
            continue;
        }
        double target = at.of->rival->target;
        start_row(grid, &at);
        table_cell(grid, "%s", measure_names[at.benchmark->measure]);
        table_number(grid, compared_ms(at.result, at.ours), "");
        table_number(grid, compared_ms(at.result, at.of), "");
        table_number(grid, speed_up(&at), "");
        target_cell(grid, target, speed_up(&at) >= target);
        difference_cell(grid, &at);
        table_end_row(grid);
    }
}

static const char *view_name(const bench_case *benchmark)
{
    return strrchr(benchmark->name, '/') + 1;
}

// The one row in which a map was measured beside its rival in a view, if there is one.
static bool find_view(const bench_results *results, const char *group, const char *view, row *found)
{
    for (*found = (row){.results = results}; next_row(found);) {
        const bench_case *benchmark = found->benchmark;
        if (found->of->rival && benchmark->group == group && strcmp(view_name(benchmark), view) == 0) {
            return true;
        }
    }
    return false;
}

static void fill_map_row(table *grid, const bench_results *results, const char *group)
{
    double logarithms = 0;
    double worst = INFINITY;
    double difference = 0;
    int count = 0;
    table_cell(grid, "%s", group);
    for (int i = 0; i < VIEW_COUNT; i++) {
        row at;
        bool found = find_view(results, group, map_views[i].name, &at);
        table_number(grid, found ? speed_up(&at) : 0, "");
        if (found) {
            logarithms += log(speed_up(&at));
            worst = fmin(worst, speed_up(&at));
            difference = fmax(difference, at.of->difference);
            count++;
        }
    }
    double mean = exp(logarithms / count);
    table_number(grid, mean, "");
    table_cell(grid, "%s",
               count < VIEW_COUNT                                 ? ""
               : worst >= VIEW_TARGET && mean >= VIEW_MEAN_TARGET ? "met"
                                                                  : "missed");
    table_cell(grid, "%.1f%%", 100 * difference);
    table_end_row(grid);
}

static void fill_maps(table *grid, const void *results)
{
    table_cell(grid, "Map");
    for (int i = 0; i < VIEW_COUNT; i++) {
        table_cell(grid, "%s", map_views[i].name);
    }
    table_cell(grid, "Geometric mean");
    table_cell(grid, "Each %g, mean %g", VIEW_TARGET, VIEW_MEAN_TARGET);
    table_headings(grid, "Output differs");
    const char *last_group = NULL;
    for (row at = {.results = results}; next_row(&at);) {
        if (at.of->rival && at.benchmark->group && at.benchmark->group != last_group) {
            last_group = at.benchmark->group;
            fill_map_row(grid, results, last_group);
        }
    }
}

static void fill_times(table *grid, const void *data)
{
    const bench_results *results = data;
    table_headings(grid, results->on_gpu
                             ? "Case|Contender|Frame, ms|Worst frame|Host, ms|Worst host|Start-up, ms|GPU, ms"
                             : "Case|Contender|Frame, ms|Worst frame|Host, ms|Worst host|Start-up, ms");
    for (row at = {.results = results}; next_row(&at);) {
        if (at.of->scale != 1) {
            continue;
        }
        start_row(grid, &at);
        table_number(grid, at.of->frame.mean_ms, "");
        table_number(grid, at.of->frame.worst_ms, "");
        table_number(grid, at.of->host.mean_ms, "");
        table_number(grid, at.of->host.worst_ms, "");
        table_number(grid, at.of->startup_ms, "");
        if (results->on_gpu) {
            table_number(grid, at.of->gpu.mean_ms, "");
        }
        table_end_row(grid);
    }
}

static double per_second(const row *at, double count, double milliseconds)
{
    uint32_t repeats = at->benchmark->repeats;
    return milliseconds > 0 ? 1000 * count / (milliseconds * (repeats ? repeats : 1)) : 0;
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
        table_amount(grid, per_second(&at, counts->triangles, at.of->frame.mean_ms), "");
        table_end_row(grid);
    }
}

static void fill_growth(table *grid, const void *results)
{
    table_headings(grid, "Case|Ten times the|Time|Before, ms|After, ms|Growth|At most");
    for (row at = {.results = results}; next_row(&at);) {
        if (at.of->scale == 1) {
            continue;
        }
        double before = compared_ms(at.result, at.ours);
        double after = compared_ms(at.result, at.of);
        double growth = before > 0 ? after / before : 0;
        table_cell(grid, "%s", at.benchmark->name);
        table_cell(grid, "%s", at.benchmark->growth);
        table_cell(grid, "%s", measure_names[at.benchmark->measure]);
        table_number(grid, before, "");
        table_number(grid, after, "");
        table_number(grid, growth, "");
        target_cell(grid, at.benchmark->growth_limit, growth <= at.benchmark->growth_limit);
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
        fputs("- **Frame times are the CPU time of a software rasteriser, not those of a GPU.**", output);
        fputs(results->host_on_noop_driver ? " Host times come from Mesa's no-op driver.\n" : "\n", output);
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

static void print_workloads(FILE *output, const bench_results *results)
{
    fputs("\n### Workloads\n\n", output);
    const char *last_group = NULL;
    for (int i = 0; i < results->case_count; i++) {
        const bench_case *benchmark = results->cases[i].benchmark;
        if (!benchmark->group || benchmark->group != last_group) {
            fprintf(output, "- `%s`: %s\n", benchmark->group ? benchmark->group : benchmark->name, benchmark->summary);
        }
        last_group = benchmark->group;
    }
}

void report_tables(FILE *output, const bench_results *results, bool in_detail)
{
    print_processor(output);
    print_driver(output, results);
    for (int i = 0; i < results->case_count; i++) {
        report_absences(output, "- ", &results->cases[i]);
    }
    table_print(output, "Speed-ups over LÖVE, by map and view", 1, fill_maps, results);
    table_print(output, "Speed-ups", 3, fill_speed_ups, results);
    table_print(output, "Growth", 3, fill_growth, results);
    table_print(output, "Other figures", 3, fill_notes, results);
    if (in_detail) {
        table_print(output, "Times", 2, fill_times, results);
        table_print(output, "Work and memory", 2, fill_work, results);
    }
    print_workloads(output, results);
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
