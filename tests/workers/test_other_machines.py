import os
import subprocess
import sys
import sysconfig
from types import SimpleNamespace

import pytest

from sim import InputError
from sim.variants.keys import playtest_digest
from sim.workers import pool

# As on Windows, its parent's number never changes.
WORKER = """
import os, sys, time
from sim.engine import watchdog
os.getppid = lambda: 1234
watchdog.serve(int(sys.argv[1]))
print(flush=True)
time.sleep(100)
"""


def test_a_worker_ends_with_its_owner_though_getppid_does_not_change():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as owner:
        command = [sys.executable, "-c", WORKER, str(owner.pid)]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as worker:
            assert worker.stdout.readline() and worker.poll() is None
            owner.kill()
            assert worker.wait() == 1


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({"get_python_version": "3.9"}, "tcp://far:1 runs Python 3.9, and this command runs"),
        ({"find_spec": None}, "has no playtest"),
        ({"playtest_digest": "0123"}, "has another playtest"),
    ],
)
def test_a_dask_worker_that_differs_is_named(answers, message):
    def run(function, *arguments, **how):
        return {"tcp://far:1": answers.get(function.__name__, function(*arguments))}

    with pytest.raises(InputError, match=message):
        pool.ClusterPool(SimpleNamespace(run=run))


def test_a_dask_worker_that_joins_later_is_checked_too():
    refusal = pool._relay(("3.9", playtest_digest()), 1, os.getpid, ())
    assert f"runs Python {sysconfig.get_python_version()}, and this" in str(refusal)
