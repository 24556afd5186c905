"""Cuts other people's programs off from the network, since some phone home."""

import functools
import shutil
import subprocess


@functools.cache
def offline_prefix() -> tuple[str, ...]:
    """Words that run a command with no network; none where the system does not allow it."""
    unshare = shutil.which("unshare")
    if unshare:
        for flags in ("-n", "-rn"):
            if subprocess.run([unshare, flags, "true"], capture_output=True).returncode == 0:
                return (unshare, flags)
    return ()
