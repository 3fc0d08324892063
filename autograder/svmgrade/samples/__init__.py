"""A generated class, for the demonstration, the benchmarks and the tests."""

from svmgrade.samples.classes import SampleClass, write_class
from svmgrade.samples.notebooks import Sample

__all__ = ["Sample", "SampleClass", "write_class"]
