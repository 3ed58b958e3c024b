"""Compiles a unit in child processes. Nothing here touches the IR, so it can run beside the server's thread."""

import base64
import json
import re
import tempfile
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path

from mlir_lens.backends import assembly, failures, toolchain, worker
from mlir_lens.backends.libraries import libraries_for
from mlir_lens.backends.obstacles import LIBDEVICE_PREFIX, ROCM_PREFIXES
from mlir_lens.backends.results import BackendError, Compiled, MissingExtra, Resources
from mlir_lens.backends.units import Unit
from mlir_lens.process import ProcessError, Runner
from mlir_lens.targets import Vendor
from mlir_lens.trust import Trust, Untrusted, acting_with, in_force

_NO_PTXAS = "ptxas is needed to assemble PTX and to count its registers"
_UNCOUNTED = Resources(None, None, None, None, None)
_TUNING_OPTION = re.compile(
    r"-v|-g|-O[0-3]|--?(?:verbose|lineinfo|generate-line-info|device-debug|warn-on-[a-z-]+)"
    r"|--?(?:opt-level|maxrregcount|register-usage-level|fmad)=\w+"
)
"""Those of ptxas that name no file, and so need no trust."""
_UNKNOWN_TO_PTXAS = re.compile(r"Unsupported \.version|is not defined for option 'gpu-name'")
_TURNS = threading.Semaphore(3)
"""A screen full of kernels must not start a child process for each."""


class Format(StrEnum):
    BITCODE = "bitcode"
    ASSEMBLY = "assembly"
    """PTX or AMDGCN."""
    BINARY = "binary"
    """A cubin or an hsaco."""


@dataclass(frozen=True)
class Job:
    unit: Unit
    format: Format = Format.ASSEMBLY
    wants_resources: bool = False
    """For assembly. On NVIDIA this takes a run of ptxas."""
    toolkit: str = ""
    """A CUDA or ROCm folder to look in first."""
    seconds: float = 120
    """For each child process."""
    trust: Trust = field(default_factory=in_force)


class Compilation:
    """A job that runs in the background."""

    def __init__(self, job: Job) -> None:
        """Returns at once."""
        self.is_cancelled = False
        self._runner = Runner()
        self._outcome: Future[Compiled | BackendError] = Future()
        threading.Thread(target=self._run, args=(job,), daemon=True).start()

    def _run(self, job: Job) -> None:
        try:
            with _TURNS:
                self._outcome.set_result(compile_now(job, self._runner))
        except BackendError as error:
            self._outcome.set_result(error)
        except Exception as error:
            self._outcome.set_exception(error)

    @property
    def is_done(self) -> bool:
        return self._outcome.done()

    @property
    def is_lasting(self) -> bool:
        """Whether doing the job again would give the same. An extra may have been installed since."""
        if self.is_cancelled or (self.is_done and self._outcome.exception()):
            return False
        outcome = self.outcome() if self.is_done else None
        return not isinstance(outcome.shortfall if isinstance(outcome, Compiled) else outcome, MissingExtra)

    def outcome(self) -> Compiled | BackendError:
        """Waits for it."""
        return self._outcome.result()

    def cancel(self) -> None:
        self.is_cancelled = True
        self._runner.cancel()


def compile_now(job: Job, runner: Runner | None = None) -> Compiled:
    """Raises `BackendError`."""
    runner = runner or Runner()
    try:
        if job.toolkit and not job.trust.vouches_for(job.toolkit):
            raise Untrusted(f"the toolkit '{job.toolkit}'")
        with acting_with(job.trust):
            if job.format is Format.BITCODE:
                return Compiled(_run_llvm(job, runner, "bitcode")[0])
            return (_for_nvidia if job.unit.machine.chip.vendor is Vendor.NVIDIA else _for_amd)(job, runner)
    except Untrusted as error:
        raise BackendError(str(error)) from None
    except OSError as error:
        raise BackendError(f"cannot use a temporary file: {error.strerror}") from None


def _run_llvm(job: Job, runner: Runner, product: worker.Product) -> tuple[bytes, list[str]]:
    """The product, and the functions that it leaves undefined."""
    if not toolchain.has_llvmlite():
        raise MissingExtra("llvmlite is needed to compile LLVM IR", "isa")
    unit, machine = job.unit, job.unit.machine
    files, support = libraries_for(unit, job.toolkit)
    installed = toolchain.library_folders(job.toolkit)
    request = worker.Request(
        text=unit.llvm_ir.text,
        files=[str(job.trust.readable(file, Path(), installed)) for file in files],
        support=support,
        triple=machine.triple,
        processor=machine.chip.processor,
        features=",".join(machine.chip.features),
        level=machine.level,
        product=product,
    )
    try:
        done = runner.run_python(worker.__name__, title="LLVM", seconds=job.seconds, stdin=json.dumps(request).encode())
    except ProcessError as error:
        raise failures.llvm_failure(error, unit) from None
    if failures.UNKNOWN_PROCESSOR in done.log:
        raise failures.unknown_processor(unit)
    reply: worker.Reply = json.loads(done.output)
    return base64.b64decode(reply["content"]), reply["undefined"]


def _of_kernels(job: Job, found: dict[str, Resources]) -> dict[str, Resources]:
    return {name: found.get(name, _UNCOUNTED) for name in job.unit.kernels}


def _for_nvidia(job: Job, runner: Runner) -> Compiled:
    ptxas = toolchain.ptxas(job.toolkit)
    if job.format is Format.BINARY and not ptxas:
        raise MissingExtra(_NO_PTXAS, "cuda")
    ptx, undefined = _run_llvm(job, runner, "assembly")
    unlinked = failures.require_loadable(job.unit, undefined, is_linked=job.format is Format.BINARY)
    if missing := [name for name in undefined if name.startswith(LIBDEVICE_PREFIX)]:
        if toolchain.libdevice(job.toolkit):
            raise BackendError(f"libdevice has no function {missing[0]}")
        raise MissingExtra(f"libdevice is needed for {missing[0]}", "cuda")
    compiled = Compiled(ptx, assembly.listing_of(ptx.decode()))
    if job.format is Format.BINARY and ptxas:
        return Compiled(_assemble(job, runner, ptxas, ptx)[0])
    if not job.wants_resources:
        return replace(compiled, shortfall=unlinked)
    try:
        if not ptxas:
            raise MissingExtra(_NO_PTXAS, "cuda")
        log = _assemble(job, runner, ptxas, ptx, "--compile-only" if undefined else "")[1]
    except BackendError as problem:  # the PTX is still worth showing
        return replace(compiled, shortfall=problem)
    return replace(compiled, kernels=_of_kernels(job, assembly.nvidia_resources(log)))


def _assemble(job: Job, runner: Runner, ptxas: Sequence[Path], ptx: bytes, option: str = "") -> tuple[bytes, str]:
    """The cubin, and the report on its kernels."""
    machine = job.unit.machine
    options = [f"-arch={machine.chip.processor}", f"-O{machine.level}", "-v", *filter(None, [option])]
    for given in machine.assembler_options:
        if not (_TUNING_OPTION.fullmatch(given) or job.trust.vouches_for(given)):
            raise Untrusted(f"giving ptxas the option '{given}'")
    try:
        return _convert(job, runner, [str(ptxas[0]), *options, *machine.assembler_options], ptx, "kernel.ptx")
    except ProcessError as error:
        if ptxas[1:] and _UNKNOWN_TO_PTXAS.search(error.log):
            return _assemble(job, runner, ptxas[1:], ptx, option)
        raise failures.ptxas_failure(error, ptx.decode()) from None


def _convert(job: Job, runner: Runner, command: Sequence[str], content: bytes, name: str) -> tuple[bytes, str]:
    """The output file and the log of a program that reads a file of that name."""
    with tempfile.TemporaryDirectory(prefix="mlir-lens-") as folder:
        source, target = Path(folder, name), Path(folder, "output")
        source.write_bytes(content)
        log = runner.run([*command, str(source), "-o", str(target)], seconds=job.seconds).log
        return target.read_bytes(), log


def _for_amd(job: Job, runner: Runner) -> Compiled:
    content, undefined = _run_llvm(job, runner, "object" if job.format is Format.BINARY else "assembly")
    unlinked = failures.require_loadable(job.unit, undefined, is_linked=job.format is Format.BINARY)
    missing = ", ".join(name for name in undefined if name.startswith(ROCM_PREFIXES))
    problem = BackendError(f"ROCm's device libraries are needed for {missing}; install them, or set ROCM_PATH")
    if job.format is Format.ASSEMBLY:
        text = content.decode()
        kernels = _of_kernels(job, assembly.amd_resources(text)) if job.wants_resources else {}
        shortfall = problem if missing else None if job.wants_resources else unlinked
        return Compiled(content, assembly.listing_of(text), kernels, shortfall)
    if missing:
        raise problem
    if (lld := toolchain.lld(job.toolkit)) is None:
        with acting_with(Trust(is_granted=True)):
            if withheld := toolchain.lld():
                raise Untrusted(f"running {withheld}, which is in the workspace,")
        raise BackendError("ld.lld is needed to link an hsaco; install LLVM's lld, or ROCm")
    try:
        return Compiled(_convert(job, runner, [str(lld), "-shared", "--no-undefined"], content, "kernel.o")[0])
    except ProcessError as error:
        raise failures.linker_failure(error, job.unit) from None
