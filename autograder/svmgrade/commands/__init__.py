"""The subcommands of `svm-course`."""
