#include "bench/measure.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/driver.h"
#include "bench/pictures.h"
#include "bench/runner.h"
#include "bench/statistics.h"

enum { WARM_UP_STEPS = 3 }; // The last of them gives the picture.

// How long a heat goes on. A contender with slow steps leaves it once it has `least_steps` and has used `allowance_ms`.
typedef struct heat_plan {
    int rounds;
    double turn_ms;
    size_t least_steps;
    double allowance_ms;
} heat_plan;

static const heat_plan full_plan = {.rounds = 15, .turn_ms = 40, .least_steps = 5, .allowance_ms = 1500};
static const heat_plan side_plan = {.rounds = 5, .turn_ms = 30, .least_steps = 2, .allowance_ms = 300};
static const heat_plan quick_plan = {.rounds = 2, .turn_ms = 5, .least_steps = 1, .allowance_ms = 50};

// The no-op driver leaks the buffers of a contender that streams vertices.
static const double growth_allowance_bytes = 500e6;

typedef struct lane {
    runner runner;
    samples samples;
    double warm_bytes;
    char picture[sizeof((turn_order){0}).picture];
} lane;

// All of a case's contenders, on one driver.
typedef struct heat {
    runner_setting setting;
    bench_results *results;
    case_result *result;
    const heat_plan *plan;
    uint32_t exact_steps;
    lane lanes[MAX_ENTRIES];
} heat;

static bool is_running(const lane *contender)
{
    return contender->runner.process.id && contender->runner.entry->outcome == OUTCOME_MEASURED;
}

static void check_driver(heat *run, const lane *contender)
{
    const char *driver = contender->runner.last_turn.text;
    bench_results *results = run->results;
    if (!results->driver[0]) {
        snprintf(results->driver, sizeof results->driver, "%s", driver);
        results->on_gpu = run->setting.options->gpu || !driver_is_software(driver);
        run->setting.on_gpu = results->on_gpu;
    }
    if (driver_is_software(driver) != driver_is_software(results->driver)) {
        entry_give_up(contender->runner.entry, OUTCOME_MISSING,
                      "it got another driver, %.*s: run the benchmark on a display of the same GPU",
                      (int)strcspn(driver, "\n"), driver);
    }
}

static void check_picture(const heat *run, const lane *contender)
{
    entry *of = contender->runner.entry;
    const bench_options *options = run->setting.options;
    if (options->pictures &&
        !picture_keep(contender->picture, options->pictures, run->result->benchmark->name, of->contender->name)) {
        entry_give_up(of, OUTCOME_FAILED, "its picture cannot be kept in %s: %s", options->pictures, strerror(errno));
    }
    if (!options->scene && picture_is_blank(contender->picture)) {
        entry_give_up(of, OUTCOME_FAILED, "it drew nothing");
    }
    if (of->rival) {
        of->difference = pictures_difference(run->lanes[0].picture, contender->picture);
        if (of->difference > of->rival->tolerance) {
            entry_give_up(of, OUTCOME_FAILED, "%.3g%% of its pixels differ from ours, and %.3g%% may; see --pictures",
                          100 * of->difference, 100 * of->rival->tolerance);
        }
    }
}

static void check_result(const heat *run, const lane *contender)
{
    entry *of = contender->runner.entry;
    double ours = run->lanes[0].runner.last_turn.counts.result;
    double theirs = contender->runner.last_turn.counts.result;
    of->difference = ours == theirs ? 0 : fabs(ours - theirs) / fmax(fabs(ours), fabs(theirs));
    if (of->rival && of->rival->tolerance < 1 && !(of->difference <= of->rival->tolerance)) {
        entry_give_up(of, OUTCOME_FAILED, "its result is %.9g, and ours is %.9g", theirs, ours);
    }
}

// One at a time, so that no start-up is timed while another is under way.
static void warm_up(heat *run, int index)
{
    lane *contender = &run->lanes[index];
    entry *of = &run->result->entries[index];
    bool checked = !run->setting.idle_driver && of->scale == 1;
    bool draws = run->result->benchmark->measure != BENCH_CPU;
    turn_order order = {.steps = WARM_UP_STEPS};
    if (checked && draws) {
        snprintf(contender->picture, sizeof contender->picture, "picture-%d.rgba", index);
        memcpy(order.picture, contender->picture, sizeof order.picture);
    }
    if (of->outcome != OUTCOME_MEASURED || !runner_start(&contender->runner, of, &run->setting) ||
        !runner_take_turn(&contender->runner, &order)) {
        return;
    }
    contender->warm_bytes = contender->runner.last_turn.memory_bytes;
    if (run->setting.idle_driver && !driver_draws_nothing(contender->runner.last_turn.text)) {
        runner_finish(&contender->runner);
    } else if (checked && draws) {
        check_driver(run, contender);
        check_picture(run, contender);
    } else if (checked) {
        check_result(run, contender);
    }
}

// The steps that the contender may take in this round.
static uint32_t steps_due(const heat *run, const lane *contender, int round)
{
    const samples *taken = &contender->samples;
    if (run->exact_steps) {
        return run->exact_steps - (uint32_t)taken->count;
    }
    bool used_enough = taken->total_ms >= run->plan->allowance_ms ||
                       contender->runner.last_turn.memory_bytes >= contender->warm_bytes + growth_allowance_bytes;
    return round >= run->plan->rounds || (used_enough && taken->count >= run->plan->least_steps) ? 0 : TURN_MAX_STEPS;
}

static bool take_round(heat *run, int round)
{
    bool any = false;
    for (int i = 0; i < run->result->entry_count; i++) {
        lane *contender = &run->lanes[i];
        turn_order order = {.budget_ms = run->plan->turn_ms, .timer_queries = run->results->on_gpu};
        order.steps = is_running(contender) ? steps_due(run, contender, round) : 0;
        order.keeps_heap =
            !run->setting.idle_driver && !run->results->on_gpu && run->result->benchmark->measure != BENCH_CPU;
        // Our own page faults stay in our time.
        order.fresh_pages = run->setting.idle_driver && run->result->entries[i].rival;
        if (order.steps > 0 && runner_take_turn(&contender->runner, &order)) {
            const peer_reply *turn = &contender->runner.last_turn;
            any = true;
            if (!samples_add(&contender->samples, turn->times, turn->steps)) {
                entry_give_up(contender->runner.entry, OUTCOME_FAILED, "out of memory");
            }
        }
    }
    return any;
}

static void keep_figures(heat *run, lane *contender)
{
    entry *of = contender->runner.entry;
    const peer_reply *turn = &contender->runner.last_turn;
    double repeats = fmax(run->result->benchmark->repeats, 1);
    of->host = samples_summarise(&contender->samples, offsetof(step_times, host_ms), repeats);
    if (run->setting.idle_driver) {
        run->results->host_on_idle_driver = true;
    } else {
        of->frame = samples_summarise(&contender->samples, offsetof(step_times, frame_ms), repeats);
        of->gpu = samples_summarise(&contender->samples, offsetof(step_times, gpu_ms), repeats);
        of->startup_ms = turn->startup_ms;
    }
    if (!run->setting.idle_driver || run->exact_steps) {
        of->memory_bytes = turn->memory_bytes;
        of->counts = turn->counts;
    }
}

// On a software rasteriser, the thread that draws also shades vertices, which a GPU would do. Host time then comes
// from a second heat, on a driver that draws nothing.
static bool needs_idle_heat(const bench_results *results, const bench_case *benchmark)
{
    return benchmark->measure != BENCH_CPU && !results->on_gpu;
}

// For a figure that no speed-up rests on, steps of a second or so are not worth taking again.
static void count_slow_warm_ups(heat *run)
{
    for (int i = 0; i < run->result->entry_count; i++) {
        lane *contender = &run->lanes[i];
        const step_times *after_the_first = contender->runner.last_turn.times + 1;
        if (is_running(contender) && after_the_first->frame_ms > side_plan.allowance_ms &&
            !samples_add(&contender->samples, after_the_first, WARM_UP_STEPS - 1)) {
            entry_give_up(contender->runner.entry, OUTCOME_FAILED, "out of memory");
        }
    }
}

static void run_heat(const bench_options *options, bench_results *results, case_result *result, bool idle_driver)
{
    const bench_case *benchmark = result->benchmark;
    heat run = {.setting = {options, benchmark, idle_driver, results->on_gpu}, .results = results, .result = result};
    for (int i = 0; i < result->entry_count && (i == 0 || is_running(&run.lanes[0])); i++) {
        warm_up(&run, i);
    }
    bool decides = idle_driver == (benchmark->measure == BENCH_HOST && needs_idle_heat(results, benchmark));
    run.plan = options->quick ? &quick_plan : decides ? &full_plan : &side_plan;
    run.exact_steps = decides && !options->quick ? benchmark->steps : 0;
    if (!decides) {
        count_slow_warm_ups(&run);
    }
    int round = 0;
    while (is_running(&run.lanes[0]) && take_round(&run, round)) {
        round++;
    }
    for (int i = 0; i < result->entry_count; i++) {
        lane *contender = &run.lanes[i];
        if (is_running(contender) && contender->samples.count > 0) {
            keep_figures(&run, contender);
        }
        runner_finish(&contender->runner);
        samples_free(&contender->samples);
    }
}

bool rival_is_chosen(const bench_options *options, const bench_rival *rival)
{
    return rival->contender && (!options->against || strcmp(options->against, rival->contender->name) == 0);
}

void measure_case(const bench_options *options, const bench_case *benchmark, bench_results *results)
{
    case_result *result = &results->cases[results->case_count++];
    *result = (case_result){.benchmark = benchmark};
    entry *ours = &result->entries[result->entry_count++];
    *ours = (entry){.contender = benchmark->ours, .scale = 1};
    for (const bench_rival *rival = benchmark->rivals; rival < benchmark->rivals + BENCH_MAX_RIVALS; rival++) {
        if (rival_is_chosen(options, rival)) {
            result->entries[result->entry_count++] = (entry){.contender = rival->contender, .rival = rival, .scale = 1};
        }
    }
    if (benchmark->growth && !options->quick) {
        result->entries[result->entry_count++] = (entry){.contender = benchmark->ours, .scale = BENCH_GROWTH};
    }
    if (benchmark->prepare && !benchmark->prepare(benchmark->workload)) {
        entry_give_up(ours, OUTCOME_FAILED, "its input cannot be written to the temporary folder");
    }
    run_heat(options, results, result, false);
    if (needs_idle_heat(results, benchmark)) {
        run_heat(options, results, result, true);
    }
    // There is nothing to compare the others with.
    if (ours->outcome != OUTCOME_MEASURED) {
        result->entry_count = 1;
    }
}
