"""From a student's cells to their marks.

    marker -> worker -> judging: the master's test cells <- session <- plain data -> child
                        plan: matching, steps, slicing                 launch, warm, confinement

The process that runs students' code imports this package, so nothing here may load a course.
"""

from svmgrade.marking.confinement import why_not_confined
from svmgrade.marking.limits import Limits
from svmgrade.marking.marker import Marker

__all__ = ["Limits", "Marker", "why_not_confined"]
