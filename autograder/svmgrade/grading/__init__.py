"""From a download to a results folder: the run, what it stores and what it exports."""
