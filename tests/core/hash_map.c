// The hash map, against a plain array of every key that the test uses.
#include <stdio.h>

#include "base/hash_map.h"
#include "support/check.h"

enum { KEY_COUNT = 600, KEY_ROOM = 64 };

// From the empty key to ones that need an allocation.
static size_t make_key(uint32_t number, char key[KEY_ROOM])
{
    key[0] = '\0';
    return number == 0 ? 0 : (size_t)snprintf(key, KEY_ROOM, "%*u", (int)(number % 50), number);
}

static void random_changes_agree_with_an_array(void **state)
{
    (void)state;
    memory account;
    memory_init(&account, NULL, NULL, 0);
    owner tester = {.memory = &account};
    hash_map map = {0};
    uint32_t expected[KEY_COUNT] = {0};
    size_t count = 0;
    uint64_t random = 1;
    for (uint32_t step = 1; step < 40000; step++) {
        char key[KEY_ROOM];
        uint32_t number = random_next(&random) % KEY_COUNT;
        size_t length = make_key(number, key);
        const uint32_t *found = hash_map_find(&map, key, length);
        assert_int_equal(found ? *found : 0, expected[number]);
        count -= expected[number] != 0;
        if (random_next(&random) % 4 < step / 4000 % 4) {
            assert_int_equal(hash_map_remove(&map, key, length), expected[number] != 0);
            expected[number] = 0;
        } else {
            assert_int_equal(hash_map_set(&tester, &map, key, length, step), TSZ_OK);
            expected[number] = step;
            count++;
        }
        assert_int_equal(map.entries.count, count);
    }
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(map.entries.items[i].value, expected[strtoul(hash_map_key(&map, i), NULL, 10)]);
    }
    hash_map_free(&map);
}

// Tile flags lie in the highest bits, and chunk keys differ in the lowest.
static void integers_that_differ_in_any_bits_spread_over_the_buckets(void **state)
{
    (void)state;
    memory account;
    memory_init(&account, NULL, NULL, 0);
    owner tester = {.memory = &account};
    hash_map map = {0};
    for (int shift = 0; shift <= 52; shift += 4) {
        for (uint32_t i = 0; i < 4096; i++) {
            assert_int_equal(hash_map_set_int(&tester, &map, (uint64_t)i << shift, i + 1), TSZ_OK);
        }
        size_t cluster = 0;
        for (size_t i = 0; i < map.buckets.count; i++) {
            cluster = map.buckets.items[i] ? cluster + 1 : 0;
            assert_true(cluster < 100);
        }
        assert_int_equal(hash_map_get_int(&map, (uint64_t)77 << shift), 78);
        assert_true(hash_map_remove_int(&map, 0));
        hash_map_clear(&map);
        assert_int_equal(hash_map_get_int(&map, (uint64_t)77 << shift), 0);
    }
    hash_map_free(&map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_changes_agree_with_an_array),
        cmocka_unit_test(integers_that_differ_in_any_bits_spread_over_the_buckets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
