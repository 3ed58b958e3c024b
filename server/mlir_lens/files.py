"""Which files are MLIR's, and the one way in which we write a file."""

import errno
import os
import stat
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

SUFFIXES = (".mlir", ".ttir", ".ttgir")
BYTECODE_SUFFIX = ".mlirbc"
"""Only for finding files in a folder. Bytecode is known by its first bytes, whatever its name."""
LEADS_OUTSIDE = "it is a link that leads out of the folder"


def _files_under(folder: str, suffixes: tuple[str, ...], on_outside: Callable[[str], None]) -> Iterator[str]:
    """Without hidden folders, pipes and devices. A folder that cannot be listed is yielded, to give its error.

    A link to some other kind of file elsewhere is not read, since a message would quote that.
    """
    unreadable: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=unreadable.append):
        folders[:] = [name for name in folders if not name.startswith(".")]
        files = (str(Path(parent, name)) for name in names if name.endswith(suffixes))
        for file in files:
            if leads_out_of([folder], file) and not os.path.realpath(file).endswith(suffixes):
                on_outside(file)
            elif os.path.isfile(file) or not os.path.exists(file):  # noqa: PTH110, PTH113  # Path may raise
                yield file
    yield from (error.filename for error in unreadable)


def files_named(
    paths: Sequence[str], suffixes: tuple[str, ...] = SUFFIXES, *, on_outside: Callable[[str], None]
) -> list[str]:
    """Each once, however many paths lead to it."""
    files: dict[str, str] = {}
    for path in paths:
        is_folder = os.path.isdir(path)  # noqa: PTH112  # Path may raise
        for file in sorted(_files_under(path, suffixes, on_outside)) if is_folder else [path]:
            files.setdefault(os.path.realpath(file), file)
    return list(files.values())


def _real(path: str) -> Path:
    with suppress(OSError):  # the current folder is gone
        path = os.path.realpath(path)
    return Path(path)


def leads_out_of(paths: Sequence[str], file: str) -> bool:
    """Whether a link takes it out of all the files and folders that the user has named."""
    target = _real(file)
    return not any(target.is_relative_to(_real(path)) for path in paths)


def write_whole(path: Path, content: bytes) -> None:
    """All of it or none, also on a full disk. The file keeps its links, owner and permissions. Raises `OSError`."""
    try:
        old = path.stat()
    except FileNotFoundError:
        _replace(Path(os.path.realpath(path)), content, None)
        return
    if not stat.S_ISREG(old.st_mode) or _is_a_descriptor(path):
        with path.open("ab") as stream:
            stream.write(content)
        return
    with path.open("r+b", buffering=0) as file:  # this refuses a file that may not be written
        if old.st_nlink > 1:
            _overwrite(file.fileno(), content)
            return
    try:
        _replace(Path(os.path.realpath(path)), content, old)
    except OSError as error:
        if error.errno not in (errno.EACCES, errno.EPERM, errno.EBUSY):  # a closed folder, another owner, a mount
            raise
        with path.open("r+b", buffering=0) as file:
            _overwrite(file.fileno(), content)


def _is_a_descriptor(path: Path) -> bool:
    """As `/dev/stdout` is. Whoever opened the file behind it goes on writing there."""
    return str(path) in ("/dev/stdout", "/dev/stderr") or str(path.parent) in ("/dev/fd", "/proc/self/fd")


def _replace(target: Path, content: bytes, old: os.stat_result | None) -> None:
    draft = target.with_name(f".mlir-lens-{os.urandom(8).hex()}")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if old else 0o666)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if old:
            import shutil  # it takes longer to import than a small file takes to check

            if ((new := draft.stat()).st_uid, new.st_gid) != (old.st_uid, old.st_gid):
                os.chown(draft, old.st_uid, old.st_gid)
            shutil.copystat(target, draft)
            os.utime(draft)
        draft.replace(target)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def _overwrite(descriptor: int, content: bytes) -> None:
    """For a file that no other can take the place of. It grows first, so a lack of space shows before any loss."""

    def write(start: int, data: bytes) -> None:
        os.lseek(descriptor, start, os.SEEK_SET)
        while data:
            data = data[os.write(descriptor, data) :]

    with open(descriptor, "rb", closefd=False) as file:
        old = file.read()
    try:
        write(len(old), content[len(old) :])
        write(0, content[: len(old)])
        os.ftruncate(descriptor, len(content))
    except BaseException:
        os.ftruncate(descriptor, len(old))
        write(0, old)
        raise
