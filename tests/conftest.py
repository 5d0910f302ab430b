import pytest
from hypothesis import settings

from sim.engine.native.availability import why_no_compiler
from sim.rules import shell
from tests import support

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("quick")
# The commands that tests expect are quoted one way. tests/rules/test_shell.py has the other.
shell.ON_WINDOWS = False


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    # A hook, since a fixture would come too late for those of a wider scope.
    support.may_compile = bool(item.get_closest_marker("slow"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """On a machine without Numba, a test that is refused machine code is skipped."""
    report = yield
    if report.failed and (reason := why_no_compiler()) and call.excinfo:
        causes = f"{call.excinfo.value} {call.excinfo.value.__context__}"
        if f"machine code: {reason}" in causes or causes.startswith(reason):
            report.outcome, report.longrepr = "skipped", (str(item.path), 0, reason)
    return report
