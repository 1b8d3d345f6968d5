#include "bench/measure.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/driver.h"
#include "bench/pictures.h"
#include "bench/runner.h"

enum {
    WARM_UP_STEPS = 3, // A case without GL takes one.
    SETTLING_STEPS = 9,
    GPU_REPEATS = 30, // A case's own number of frames would be over in a few milliseconds.
};

// How long a pass goes on. A contender with slow steps leaves it once it has `least_steps` and has used `allowance_ms`.
typedef struct schedule {
    int rounds;
    double turn_ms;
    uint32_t least_steps;
    double allowance_ms;
} schedule;

static const schedule full_schedule = {.rounds = 15, .turn_ms = 50, .least_steps = 3, .allowance_ms = 1500};
static const schedule side_schedule = {.rounds = 4, .turn_ms = 20, .least_steps = 1, .allowance_ms = 200};
static const schedule quick_schedule = {.rounds = 2, .turn_ms = 5, .least_steps = 1, .allowance_ms = 50};

// A set number of steps is cut short, for all contenders alike, once one of them has used this much.
static const double patience_ms = 15000;

// The no-op driver leaks the buffers of a contender that streams vertices.
static const double leak_allowance_bytes = 500e6;

typedef struct participant {
    runner runner;
    uint32_t steps;
    step_times total;
    step_times worst;
    double warm_bytes;
    char picture[sizeof((turn_order){0}).picture];
} participant;

// All of a case's contenders, on one driver.
typedef struct pass {
    runner_setting setting;
    bench_results *results;
    case_result *result;
    const schedule *schedule;
    uint32_t exact_steps;
    participant participants[MAX_ENTRIES];
} pass;

static bool is_running(const participant *contender)
{
    return contender->runner.process.id && contender->runner.entry->outcome == OUTCOME_MEASURED;
}

static void check_driver(pass *run, const participant *contender)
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

static void check_picture(const pass *run, const participant *contender)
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
        of->difference = pictures_difference(run->participants[0].picture, contender->picture, of->rival->other_filter);
        if (of->difference > of->rival->tolerance) {
            entry_give_up(of, OUTCOME_FAILED, "%.3g%% of its picture differs from ours, and %.3g%% may; see --pictures",
                          100 * of->difference, 100 * of->rival->tolerance);
        }
    }
}

static void check_result(const pass *run, const participant *contender)
{
    entry *of = contender->runner.entry;
    double ours = run->participants[0].runner.last_turn.counts.result;
    double theirs = contender->runner.last_turn.counts.result;
    of->difference = ours == theirs ? 0 : fabs(ours - theirs) / fmax(fabs(ours), fabs(theirs));
    if (of->rival && of->rival->tolerance < 1 && !(of->difference <= of->rival->tolerance)) {
        entry_give_up(of, OUTCOME_FAILED, "its result is %.9g, and ours is %.9g", theirs, ours);
    }
}

// On a software rasteriser, the thread that draws also shades vertices, which a GPU would do. Host time then comes
// from a second pass, on a driver that draws nothing.
static bool has_noop_pass(const bench_results *results, const bench_case *benchmark)
{
    return !results->on_gpu && (benchmark->measure == BENCH_HOST || benchmark->also_host);
}

// Whether the case's compared time comes from this pass.
static bool decides(const pass *run)
{
    const bench_case *benchmark = run->result->benchmark;
    return run->setting.noop_driver == (benchmark->measure == BENCH_HOST && has_noop_pass(run->results, benchmark));
}

// Whether frames are drawn on the CPU in this pass, as far as is known yet.
static bool rasterises(const pass *run)
{
    return !run->setting.noop_driver && !run->results->on_gpu && run->result->benchmark->measure != BENCH_CPU;
}

// The last step gives the picture, if the contender has a name for one.
static bool take_untimed_steps(const pass *run, participant *contender)
{
    const bench_case *benchmark = run->result->benchmark;
    turn_order order = {.steps = benchmark->measure == BENCH_CPU ? 1 : WARM_UP_STEPS,
                        .keeps_heap = rasterises(run) && run->results->driver[0]};
    if (benchmark->settles) {
        if (!runner_take_turn(&contender->runner, &order)) {
            return false;
        }
        // Other engines have no cache to fill, and some take a second a frame.
        const entry *of = contender->runner.entry;
        order.steps = of->rival && of->contender->program ? 1 : SETTLING_STEPS;
        order.skipped_steps = SETTLING_STEPS - order.steps;
    }
    memcpy(order.picture, contender->picture, sizeof order.picture);
    return runner_take_turn(&contender->runner, &order);
}

// One at a time, so that no start-up is timed while another is under way.
static void warm_up(pass *run, int index)
{
    participant *contender = &run->participants[index];
    entry *of = &run->result->entries[index];
    bool checked = !run->setting.noop_driver && of->scale == 1;
    bool draws = run->result->benchmark->measure != BENCH_CPU && !of->contender->draws_nothing;
    if (checked && draws) {
        snprintf(contender->picture, sizeof contender->picture, "picture-%d.rgba", index);
    }
    if (of->outcome != OUTCOME_MEASURED || (of->scale != 1 && !decides(run)) ||
        !runner_start(&contender->runner, of, &run->setting) || !take_untimed_steps(run, contender)) {
        return;
    }
    contender->warm_bytes = contender->runner.last_turn.memory_bytes;
    run->results->host_on_noop_driver |= driver_is_noop(contender->runner.last_turn.text);
    if (checked && draws) {
        check_driver(run, contender);
        check_picture(run, contender);
    } else if (checked) {
        check_result(run, contender);
    }
}

// The contender's turn in this round, which has no steps once it is done.
static turn_order plan_turn(const pass *run, const participant *contender, int round)
{
    const schedule *plan = run->schedule;
    // Our own page faults stay in our time.
    turn_order order = {.on_gpu = run->results->on_gpu,
                        .keeps_heap = rasterises(run),
                        .fresh_pages = run->setting.noop_driver && contender->runner.entry->rival};
    if (run->exact_steps) {
        double share = ceil((double)run->exact_steps / plan->rounds);
        order.steps = (uint32_t)fmin(share, run->exact_steps - contender->steps);
        return order;
    }
    bool used_enough = contender->total.frame_ms >= plan->allowance_ms ||
                       contender->runner.last_turn.memory_bytes >= contender->warm_bytes + leak_allowance_bytes;
    if (round < plan->rounds && !(used_enough && contender->steps >= plan->least_steps)) {
        order.steps = TURN_MAX_STEPS;
        order.budget_ms = plan->turn_ms;
    }
    return order;
}

static void add_turn(participant *contender)
{
    const peer_reply *turn = &contender->runner.last_turn;
    contender->steps += turn->steps;
    contender->total.frame_ms += turn->total.frame_ms;
    contender->total.host_ms += turn->total.host_ms;
    contender->total.gpu_ms += turn->total.gpu_ms;
    contender->worst.frame_ms = fmax(contender->worst.frame_ms, turn->worst.frame_ms);
    contender->worst.host_ms = fmax(contender->worst.host_ms, turn->worst.host_ms);
    contender->worst.gpu_ms = fmax(contender->worst.gpu_ms, turn->worst.gpu_ms);
}

// Returns whether another round is due.
static bool take_round(pass *run, int round)
{
    bool any = false;
    bool too_slow = false;
    for (int i = 0; i < run->result->entry_count; i++) {
        participant *contender = &run->participants[i];
        turn_order order = is_running(contender) ? plan_turn(run, contender, round) : (turn_order){0};
        if (order.steps > 0 && runner_take_turn(&contender->runner, &order)) {
            add_turn(contender);
            any = true;
            too_slow |= contender->total.frame_ms > patience_ms && !run->setting.options->steps;
        }
    }
    return any && !too_slow;
}

static void keep_figures(const pass *run, const participant *contender)
{
    entry *of = contender->runner.entry;
    const bench_case *benchmark = run->result->benchmark;
    const peer_reply *turn = &contender->runner.last_turn;
    double repeats = fmax(benchmark->repeats, 1);
    double count = repeats * contender->steps;
    bool noop = run->setting.noop_driver;
    if (count > 0 && (noop || run->results->on_gpu || benchmark->measure == BENCH_CPU)) {
        of->host = (timing){contender->total.host_ms / count, contender->worst.host_ms / repeats};
    }
    if (count > 0 && !noop && benchmark->measure == BENCH_FRAME) {
        of->frame = (timing){contender->total.frame_ms / count, contender->worst.frame_ms / repeats};
    }
    if (count > 0 && !noop) {
        of->gpu = (timing){contender->total.gpu_ms / count, contender->worst.gpu_ms / repeats};
    }
    if (!noop) {
        of->startup_ms = turn->startup_ms;
        of->memory_bytes = turn->memory_bytes;
    }
    if (decides(run)) {
        of->counts = turn->counts;
    }
}

static uint32_t count_exact_steps(const pass *run)
{
    const bench_options *options = run->setting.options;
    const bench_case *benchmark = run->result->benchmark;
    if (options->steps || options->quick) {
        return options->steps;
    }
    bool repeated = benchmark->measure == BENCH_FRAME && !driver_is_software(run->results->driver);
    return benchmark->steps * (repeated ? GPU_REPEATS : 1);
}

static void run_pass(const bench_options *options, bench_results *results, case_result *result, bool noop_driver)
{
    pass run = {
        .setting = {options, result->benchmark, noop_driver, results->on_gpu}, .results = results, .result = result};
    const participant *ours = &run.participants[0];
    for (int i = 0; i < result->entry_count && (i == 0 || is_running(ours)); i++) {
        warm_up(&run, i);
    }
    run.schedule = options->quick ? &quick_schedule : decides(&run) ? &full_schedule : &side_schedule;
    run.exact_steps = decides(&run) ? count_exact_steps(&run) : 0;
    // Where host time is compared, a software rasteriser only serves to check the pictures.
    bool timed = decides(&run) || noop_driver;
    int round = 0;
    while (timed && is_running(ours) && take_round(&run, round)) {
        round++;
    }
    for (int i = 0; i < result->entry_count; i++) {
        if (is_running(&run.participants[i])) {
            keep_figures(&run, &run.participants[i]);
        }
        runner_finish(&run.participants[i].runner);
    }
}

static void prepare_input(const bench_options *options, const bench_case *benchmark, entry *ours)
{
    entry preparation = {.contender = benchmark->prepare, .scale = 1};
    runner writer;
    if (!runner_start(&writer, &preparation, &(runner_setting){.options = options, .benchmark = benchmark}) ||
        !runner_take_turn(&writer, &(turn_order){.steps = 1})) {
        entry_give_up(ours, OUTCOME_FAILED, "%s", preparation.reason);
    }
    runner_finish(&writer);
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
    if (benchmark->prepare) {
        prepare_input(options, benchmark, ours);
    }
    run_pass(options, results, result, false);
    if (has_noop_pass(results, benchmark)) {
        run_pass(options, results, result, true);
    }
    // There is nothing to compare the others with.
    if (ours->outcome != OUTCOME_MEASURED) {
        result->entry_count = 1;
    }
}
