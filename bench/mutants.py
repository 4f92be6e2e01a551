"""A long run: mutmut plants small defects in rules/ and views/, and the quick tests look for each.

Run from the checkout: python -m bench.mutants [--sample COUNT] [--seed SEED] [MODULE ...]
A MODULE is the start of a name, such as rules.beast. mutmut's settings are in pyproject.toml.
It leaves properties, and whatever is outside a function, as they are.
"""

import os
import random
import shutil
import subprocess
import sys
from collections import Counter

import click
from mutmut import __main__ as mutmut

CAUGHT = ("killed", "timeout")


def plant():
    """Starts afresh, so that no result comes from older code or tests."""
    shutil.rmtree(mutmut.get_mutants_dir(), ignore_errors=True)
    mutmut.copy_src_dir()
    mutmut.create_mutants(os.cpu_count())


def fates():
    mutants, _ = mutmut.collect_source_file_mutation_data(mutant_names=[])
    return {name: mutmut.status_by_exit_code[code] for _, name, code in mutants}


@click.command()
@click.argument("modules", nargs=-1)
@click.option("--sample", type=click.IntRange(1), help="Try only so many, chosen at random.")
@click.option("--seed", default=1)
def main(modules, sample, seed):
    plant()
    starts = tuple(f"check_station.{module}" for module in modules or [""])
    names = sorted(name for name in fates() if name.startswith(starts))
    if not names:
        raise click.UsageError("No module of rules/ or views/ has such a name.")
    tried = random.Random(seed).sample(names, min(sample or len(names), len(names)))
    subprocess.run([sys.executable, "-m", "mutmut", "run", *tried], stdout=sys.stderr, check=True)

    found = fates()
    missed = sorted(name for name in tried if found[name] not in CAUGHT)
    for name in missed:
        print(f"# {name}: {found[name]}\n{mutmut.get_diff_for_mutant(name)}\n")
    for fate, count in Counter(found[name] for name in tried).most_common():
        print(f"{count:6} {fate}")
    print(f"Caught {1 - len(missed) / len(tried):.1%} of {len(tried)} tried, of {len(names)}.")


if __name__ == "__main__":
    main()
