"""Lets stock nbgrader release and grade the lessons in this folder."""

from svmgrade.stock import configure

configure(get_config(), __file__)  # noqa: F821
