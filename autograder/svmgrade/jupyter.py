"""Open JupyterLab on a folder."""

import os
from collections.abc import Sequence
from pathlib import Path


def open_lab(folder: Path, notebook: Path, options: Sequence[str]) -> None:
    """Serve `folder` until the user stops it, showing `notebook` first."""
    from jupyterlab.labapp import LabApp

    page = f"/lab/tree/{notebook.relative_to(folder).as_posix()}"
    arguments = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url={page}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # As in a container.
        arguments.append("--allow-root")
    LabApp.launch_instance([*arguments, *options])
