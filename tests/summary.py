"""Counts what tests/run has left in a folder: each cmocka or unittest case, each other test, and each step.

Where the variable CI is set, a skip that is not expected counts as a failure.
"""

import json
import os
import re
import sys
from collections import Counter
from pathlib import Path

# What a test may lack in CI, and still skip. It prints one line that says so for each case that it skips.
EXPECTED_SKIP = re.compile(r"(?m)^.*(no \.\./shared|has no AVX2|baseline is for x86-64|suite cannot be reached).*$")


def output_of(test):
    return test.get("stdout", "") + test.get("stderr", "")


def count_cases(test):
    output = output_of(test)
    passed = len(re.findall(r"(?m)^\[ +OK \]", output))
    skipped = len(set(re.findall(r"(?m)^\[ +SKIPPED \] (\w+)$", output)))
    ran = re.search(r"(?m)^Ran (\d+) tests?", output)
    if ran and test["result"] == "OK":
        skips = re.search(r"skipped=(\d+)", output)
        skipped = int(skips[1]) if skips else 0
        passed = int(ran[1]) - skipped
    if test["result"] == "SKIP":
        return Counter(skipped=1)
    if test["result"] != "OK":
        return Counter(passed=passed, failed=1)
    return Counter(passed=passed if passed or skipped else 1, skipped=skipped)


def main():
    folder = Path(sys.argv[1])
    totals = Counter()
    for log in sorted(folder.glob("*.json")):
        for test in map(json.loads, log.read_text().splitlines()):
            counts = count_cases(test)
            unexpected = counts["skipped"] - len(EXPECTED_SKIP.findall(output_of(test)))
            if os.environ.get("CI") and unexpected > 0:
                print(f"CI allows no skip of this kind: {test['name']}")
                counts.update(skipped=-unexpected, failed=unexpected)
            totals += counts
            for outcome in ("failed", "skipped"):
                if counts[outcome]:
                    print(f"{outcome}: {counts[outcome]} in {test['name']} ({log.stem})")
    for line in (folder / "steps").read_text().splitlines():
        outcome, name = line.split(" ", 1)
        if outcome == "failed":
            totals[outcome] += 1
            print(f"failed: {name}")
    skipped = f", {totals['skipped']} skipped" if totals["skipped"] else ""
    print(f"{totals['passed']} passed, {totals['failed']} failed{skipped}")
    return 1 if totals["failed"] or not totals["passed"] else 0


if __name__ == "__main__":
    sys.exit(main())
