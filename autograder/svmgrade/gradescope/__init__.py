"""An autograder for Gradescope: `building` makes the zip, whose script calls `running`."""
