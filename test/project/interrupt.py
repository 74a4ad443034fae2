"""Stops runs on the current folder, which must take minutes to parse."""

import os
import signal
import subprocess
import tempfile
import time
from pathlib import Path

for send, number in [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM),
                     (os.kill, signal.SIGKILL)]:
    with tempfile.TemporaryDirectory() as scratch:
        run = subprocess.Popen(
            ["cuda-tidy", "--no-cache", "--cuda-path=builtin"],
            env={**os.environ, "TMPDIR": scratch}, start_new_session=True,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        while run.poll() is None and not list(Path(scratch).glob("*/*")):
            time.sleep(0.01)
        send(run.pid, number)
        # Every process of the run holds standard error, so this awaits all.
        assert run.communicate(timeout=30) == (b"", b"")
        assert run.returncode == -number, run.returncode
        assert not os.listdir(scratch)
