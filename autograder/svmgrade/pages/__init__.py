"""Self-contained HTML: each student's feedback and the class report."""
