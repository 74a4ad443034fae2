#!/usr/bin/env python3
"""Demands the same output with no cache, an empty and a warm one, and any -j.

    identical.py PATH... [-- cuda-tidy options]
"""

import json
import subprocess
import sys
import tempfile

words = sys.argv[1:] + ([] if "--" in sys.argv else ["--"])
paths, options = words[:words.index("--")], words[words.index("--") + 1:]
with tempfile.TemporaryDirectory() as cache:
    cached = f"--cache-dir={cache}"
    runs = {
        "no cache, one worker": ["--no-cache", "-j1"],
        "an empty cache, five workers": [cached, "-j5"],
        "a warm cache": [cached],
        # A flag that changes nothing leaves only the headers in the cache.
        "warm headers, two workers": [cached, "-j2", "--extra-arg=-UUNUSED_"],
    }
    outputs = {
        name: subprocess.run(
            ["cuda-tidy", "--output-format=json", "--exit-zero", "--quiet",
             *flags, *options, *paths],
            check=True, stdout=subprocess.PIPE).stdout
        for name, flags in runs.items()}

first = next(iter(outputs.values()))
findings = json.loads(first)["findings"]
for name, output in outputs.items():
    if output != first:
        others = json.loads(output)["findings"]
        odd = [each for each in findings + others
               if (each in findings) != (each in others)]
        sys.exit(f"With {name} these differ:\n{json.dumps(odd, indent=1)}")
print(f"{' '.join(paths)}: {len(findings)} findings, "
      f"the same in {len(runs)} runs")
