import pytest

from svmgrade.course import Course
from svmgrade.marking import Marker
from tests.svmgrade.grading.classroom import MINI_COURSE, Classroom


@pytest.fixture(scope="session")
def warm_marker():
    """Shared, because its workers take seconds to start."""
    with Marker(Course.open(MINI_COURSE)) as marker:
        yield marker


@pytest.fixture
def room(tmp_path, warm_marker):
    return Classroom(tmp_path, Course.open(MINI_COURSE), warm_marker)
