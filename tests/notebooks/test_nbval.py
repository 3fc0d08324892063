"""nbval, as `make test` runs it, notices when the library stops agreeing with a lesson."""

import os
import subprocess
import sys
from pathlib import Path

from svmgrade.course import Course

# Runs in the lesson's kernel before its first cell.
DRIFT = """
import dataclasses, svmlab
exact = svmlab.fit_hard_margin
svmlab.fit_hard_margin = lambda X, y: dataclasses.replace(exact(X, y), w=1.01 * exact(X, y).w)
"""


def test_it_fails_when_a_solvers_result_changes(tmp_path):
    startup = tmp_path / "profile_default/startup"
    startup.mkdir(parents=True)
    (startup / "drift.py").write_text(DRIFT)
    options = ["--nbval", "--nbval-current-env", "--nbval-sanitize-with"]
    options += [Path(__file__).with_name("sanitize.cfg"), "-x", "-p", "no:cacheprovider"]
    result = subprocess.run(
        [sys.executable, "-m", "pytest", *options, Course.open().lessons["03_hard_margin"].path],
        env=os.environ | {"IPYTHONDIR": str(tmp_path)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode == 1
    assert "Cell outputs differ" in result.stdout
