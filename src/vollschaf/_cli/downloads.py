"""Packages from the user's pip index and npm registry. They are kept, so that a second build needs no network."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from base64 import b64encode
from collections.abc import Mapping
from http.client import HTTPException
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from vollschaf._cli.errors import CommandError

_DEFAULT_NPM_REGISTRY = "https://registry.npmjs.org"
_TIMEOUT_SECONDS = 120


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    folder = Path(os.getenv("VOLLSCHAF_DOWNLOADS") or user_cache_path("vollschaf", appauthor=False) / "downloads")
    folder.mkdir(parents=True, exist_ok=True)
    return folder.resolve()


def canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def pure_wheels(versions: Mapping[str, str], python: str) -> dict[str, Path]:
    """A wheel without compiled code for each of the packages, fit for the given version of Python."""
    cache = cache_folder()

    def kept() -> dict[str, Path]:
        wheels = {(canonical(w.name.split("-")[0]), w.name.split("-")[1]): w for w in cache.glob("*-none-any.whl")}
        return {name: wheels[name, version] for name, version in versions.items() if (name, version) in wheels}

    if missing := [f"{name}=={versions[name]}" for name in sorted(versions.keys() - kept().keys())]:
        if not find_spec("pip"):
            raise CommandError(f"pip is not installed. Install it with: {sys.executable} -m ensurepip")
        print(f"Downloading {len(missing)} Python packages ...", flush=True)
        with TemporaryDirectory(dir=cache) as drafts:
            command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
            command += ["--platform=any", "--implementation=py", f"--python-version={python}", f"--dest={drafts}"]
            if subprocess.run([*command, *missing], check=False).returncode:
                raise CommandError("pip could not download the Python packages; its reason is above.")
            for wheel in Path(drafts).iterdir():
                wheel.replace(cache / wheel.name)
    return kept()


def npm_archive(name: str, version: str) -> Path:
    """Fetched by npm, which knows the user's logins and certificates, or else straight from the registry."""
    archive = cache_folder() / f"{name}-{version}.tgz"
    if not archive.exists():
        print(f"Downloading {name} {version} ...", flush=True)
        with TemporaryDirectory(dir=archive.parent) as drafts:
            draft = Path(drafts, archive.name)
            if npm := shutil.which("npm"):
                command = [npm, "pack", f"{name}@{version}", "--loglevel=error", f"--pack-destination={drafts}"]
                if subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode:
                    raise CommandError(f"npm could not download {name} {version}; its reason is above.")
            else:
                draft.write_bytes(_from_npm_registry(name, version))
            draft.replace(archive)
    return archive


def _from_npm_registry(name: str, version: str) -> bytes:
    registry = _npm_registry()
    try:
        release = json.loads(_read(f"{registry}/{name}"))["versions"][version]["dist"]
        # A mirror may pass on the addresses of the default registry; npm redirects them in the same way.
        content = _read(release["tarball"].replace(_DEFAULT_NPM_REGISTRY, registry))
        checksums = release["integrity"].split()
    except (OSError, HTTPException, ValueError, KeyError) as error:
        why = f"it does not list {error}" if isinstance(error, KeyError) else error
        raise CommandError(
            f"Can't download {name} {version} from {registry}: {why}. Set NPM_CONFIG_REGISTRY to use a mirror."
        ) from None
    if f"sha512-{b64encode(hashlib.sha512(content).digest()).decode()}" not in checksums:
        raise CommandError(f"The download of {name} {version} from {registry} is damaged: its checksum is wrong.")
    return content


def _npm_registry() -> str:
    """The setting that npm would use: from the environment, this folder's .npmrc or the user's."""
    settings = {name.lower(): value for name, value in os.environ.items()}
    choices = [settings.get("npm_config_registry")]
    for file in (Path(".npmrc"), Path(settings.get("npm_config_userconfig") or Path.home() / ".npmrc")):
        if file.is_file():
            text = file.read_text(encoding="utf-8-sig", errors="replace")
            choices += re.findall(r"""^\s*registry\s*=\s*["']?([^\s"']+)""", text, re.MULTILINE)[-1:]
    return os.path.expandvars(next(filter(None, choices), _DEFAULT_NPM_REGISTRY)).rstrip("/")


def _read(url: str) -> bytes:
    with urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
        return bytes(response.read())
