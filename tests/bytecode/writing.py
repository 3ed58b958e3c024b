"""Makes bytecode: by a release's mlir-opt, or by hand where none would write it."""

import subprocess

from tests.support import opt_of

DIVERGENT = """\
gpu.module @kernels {
  gpu.func @wait() kernel {
    %thread = gpu.thread_id x
    %limit = arith.constant 5 : index
    %few = arith.cmpi ult, %thread, %limit : index
    scf.if %few {
      gpu.barrier
    }
    gpu.return
  }
}
"""


def opt(release, content, *flags):
    command = [opt_of(release), "--allow-unregistered-dialect", *flags]
    done = subprocess.run(command, input=content, capture_output=True, timeout=120, check=False)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


def emitted(text, release=22, *flags):
    return opt(release, text.encode(), "--emit-bytecode", *flags)


def numbers(*values):
    return b"".join(bytes([value << 1 | 1]) if value < 128 else b"\0" + value.to_bytes(8, "little") for value in values)


def section(identity, data):
    return bytes([identity]) + numbers(len(data)) + data


def op_with(attribute):
    """A `toy.op` whose dictionary is that attribute."""
    return numbers(0) + b"\x01" + numbers(0, attribute)


def handmade(attributes=(), *, op=None, strings=(), dialect=0, properties=()):
    """One op. The attributes are numbered from 2, and by default the op has the last; the strings from 3.

    They belong to `builtin`, or to `toy` if `dialect` is 1. Op name 0 is unregistered, and 1 is registered.
    """
    texts = [each + b"\0" for each in (b"builtin", b"toy", b"op", *strings)]
    entries = [(0, numbers(15)), (0, numbers(2, 2)), *((dialect, each) for each in attributes)]
    entries.append((0, numbers(1, 1, 1, len(entries) - 1)))
    sizes = b"".join(numbers(owner, 1, len(data) << 1 | 1) for owner, data in entries)
    sections = {
        0: numbers(len(texts), *map(len, reversed(texts))) + b"".join(texts),
        1: numbers(2, 0 << 1, 1 << 1, 2, 1, 2, 2 << 1, 2 << 1 | 1),
        2: b"".join(data for _, data in entries),
        3: numbers(len(entries), 0) + sizes,
        4: numbers(1 << 1) + (op or op_with(len(entries) - 1)),
        8: numbers(len(properties)) + b"".join(numbers(len(each)) + each for each in properties),
    }
    return b"ML\xefR" + numbers(6) + b"MLIR22.1.0\0" + b"".join(map(section, sections, sections.values()))
