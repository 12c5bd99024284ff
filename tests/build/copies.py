"""Copies of the project, as its users get them."""

import functools
import shutil
import subprocess

from tests.support import SOURCE, environment, scratch

# The launcher finds its own build, as it does for a user. These builds are not optimised, since
# that is nine tenths of the time that the renderer takes to compile.
UNOPTIMISED = dict.fromkeys(["CFLAGS", "CFLAGS_FOR_BUILD", "CXXFLAGS_FOR_BUILD"], "-O0 -g0")
AS_A_USER = {"TESSERA_PRODUCTS": None, "TESSERA_BUILD": None, **UNOPTIMISED}


def run(*command, cwd=None, **variables):
    variables = environment(**{**AS_A_USER, **variables})
    finished = subprocess.run(command, cwd=cwd, env=variables, capture_output=True, text=True)
    if finished.returncode != 0:
        raise AssertionError(f"{command} failed:\n{finished.stdout[-3000:]}{finished.stderr}")
    return finished.stdout


@functools.lru_cache(maxsize=None)
def repository():
    """A git repository of the working tree as it is now, committed or not."""

    def left_out(folder, names):
        at_top = SOURCE.samefile(folder)
        return [name for name in names if at_top and name.startswith(("build", ".git"))]

    copy = shutil.copytree(SOURCE, scratch() / "tessera", ignore=left_out)
    shutil.copy(SOURCE / ".gitignore", copy)
    identity = ("-c", "user.name=test", "-c", "user.email=test@localhost")
    run("git", "init", "--initial-branch=main", cwd=copy)
    run("git", "add", "--all", cwd=copy)
    run("git", *identity, "commit", "--no-gpg-sign", "--message=The working tree", cwd=copy)
    return copy


def clone(name):
    folder = scratch() / name
    run("git", "clone", repository(), folder)
    return folder
