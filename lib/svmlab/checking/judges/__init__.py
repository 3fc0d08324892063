"""Judges decide whether a returned value is right. There is one for each kind of answer."""
