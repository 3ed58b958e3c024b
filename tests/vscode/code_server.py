"""VS Code, served on the loopback interface from a scratch profile."""

import json
import os
import re
import subprocess
import time
from contextlib import contextmanager

from tests.vscode.processes import process_group, run

START_LIMIT = 180

# Nothing may cover the editor, or change what a test types.
QUIET_SETTINGS = {
    "chat.disableAIFeatures": True,
    "editor.fontSize": 15,
    "editor.inlayHints.enabled": "off",
    "editor.minimap.enabled": False,
    "extensions.autoCheckUpdates": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "git.enabled": False,
    "security.workspace.trust.banner": "never",
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "workbench.colorTheme": "Default Dark Modern",
    "workbench.enableExperiments": False,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
    "workbench.tips.enabled": False,
}


class CodeServer:
    def __init__(self, program, home):
        self.home = home
        self.data = home / "data"
        program = program.resolve()
        self._command = [program, "--user-data-dir", self.data, "--extensions-dir", home / "extensions"]
        # conda-forge's wrapper runs the first `node` on PATH, and needs its own.
        self._env = {
            "PATH": f"{program.parent}{os.pathsep}{os.environ['PATH']}",
            "HOME": str(home),
            "EXTENSIONS_GALLERY": "{}",
        }

    def install(self, vsix):
        run([*self._command, "--install-extension", vsix], env=self._env)

    def configure(self, settings):
        """Replaces the user's settings. A running editor picks them up."""
        # In a remote window, which this is, only the machine's settings can name a program.
        for profile, values in {"User": QUIET_SETTINGS, "Machine": settings}.items():
            (self.data / profile).mkdir(parents=True, exist_ok=True)
            (self.data / profile / "settings.json").write_text(json.dumps(values))

    @contextmanager
    def serving(self, *, is_trusted):
        """Yields the editor's URL."""
        flags = ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-telemetry", "--disable-update-check"]
        if is_trusted:
            flags.append("--disable-workspace-trust")
        log = self.home / "code-server.log"
        with (
            log.open("w") as output,
            process_group([*self._command, *flags], env=self._env, stdout=output, stderr=subprocess.STDOUT) as process,
        ):
            deadline = time.monotonic() + START_LIMIT
            while not (listening := re.search(r"listening on (http://127\.0\.0\.1:\d+/)", log.read_text())):
                assert process.poll() is None, f"code-server exited:\n{log.read_text()}"
                assert time.monotonic() < deadline, f"code-server did not start:\n{log.read_text()}"
                time.sleep(0.2)
            yield listening[1]

    def extension_log(self):
        return "".join(file.read_text() for file in sorted(self.data.glob("logs/**/MLIR Lens.log")))
