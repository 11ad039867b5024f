"""Time rivals fairly: interleaved in one run, and reported as medians."""

from statistics import median
from time import perf_counter


def race(rivals, rounds=7):
    """Return the median seconds per call of each function in the dict `rivals`."""
    repeats = {}
    for name, call in rivals.items():
        call()  # the first call pays for imports and caches
        repeats[name] = max(1, int(0.01 / seconds(call, 1)))
    times = {name: [] for name in rivals}
    for _ in range(rounds):
        for name, call in rivals.items():
            times[name].append(seconds(call, repeats[name]))
    return {name: median(values) for name, values in times.items()}


def seconds(call, repeats):
    start = perf_counter()
    for _ in range(repeats):
        call()
    return (perf_counter() - start) / repeats


def duration(value):
    """Write seconds in the unit that suits them."""
    if value < 1e-3:
        return f"{value * 1e6:.0f} µs"
    return f"{value * 1e3:.3g} ms" if value < 0.9995 else f"{value:.3g} s"


def table(title, header, rows):
    """Print a Markdown table, ready for docs/performance.md. `rows` may be a generator."""
    print(f"\n### {title}\n")
    for row in (header, ["---"] * len(header)):
        print("| " + " | ".join(row) + " |")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
