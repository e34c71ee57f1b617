import json
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest


@pytest.fixture
def program(tmp_path: Path) -> Callable[..., Any]:
    """Runs `stacklens`, which must be on the PATH, in an empty folder, and gives its JSON."""

    def run(*arguments: object) -> Any:
        command = ["stacklens", *map(str, arguments), "--json"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run
