"""Extreme inputs get an answer, under a cap on memory and time."""

import resource
import subprocess
import sys

import pytest

from mlir_lens.syntax import limits

MEMORY_CAP = 2 << 30
SECONDS_CAP = 120  # of processor time; far above what linear work takes, and far below what quadratic work does


def nested_regions(depth):
    opening = "".join(f"scf.if %c {{\n%v{n} = arith.xori %c, %c : i1\n" for n in range(depth - 1))
    return "func.func @f(%c: i1) {\n" + opening + "}\n" * (depth - 1) + "return\n}\n"


def aliases(count, pattern):
    return "#a0 = 1\n" + "".join(f"#a{n} = {pattern.format(f'#a{n - 1}')}\n" for n in range(1, count))


def using(alias):
    return f'%x = arith.constant {alias}\n"my.op"() {{a = #my.box<{alias}>}} : () -> ()\n'


PAST_A_LIMIT = {
    "arrays": (lambda: "#a = " + "[" * 10_000 + "]" * 10_000, "nested more than 256 levels deep"),
    "types": (lambda: "!t = " + "tuple<" * 10_000 + ">" * 10_000, "nested more than 256 levels deep"),
    "affine": (lambda: "#m = affine_map<(i) -> (" + "(" * 10_000 + "i" + ")" * 10_001 + ">", "nested more than"),
    "regions": (lambda: nested_regions(10_000), "nested more than 500 levels deep"),
    "unknown regions": (lambda: "my.op {\n" * 10_000 + "}\n" * 10_000, "nested more than 500 levels deep"),
    "open braces": (lambda: "module {\n" * 10_000, "expected '}'"),
    "open brackets": (lambda: "(" * 100_000, "expected operation name"),
    "doubling aliases": (lambda: aliases(200, "[{0}, {0}]") + using("#a199"), "would hold more than"),
    "deep aliases": (lambda: aliases(20_000, "[{0}]") + using("#a19999"), "aliases are nested more than"),
    "deep aliases with deep brackets": (
        lambda: aliases(200, "[" * 100 + "{0}" + "]" * 100) + using("#a199"),
        "nested more than 8,000 deep",
    ),
    "terms": (lambda: "#m = affine_map<(i, j) -> (" + " + ".join("ij" * 40_000) + ")>", "more than 10,000 terms"),
    "integer width": (lambda: "!t = i99999999", "integer bitwidth is limited"),
    "digits": (lambda: "#n = " + "9" * 1_000_000 + " : i16000000", "integer literal is longer than"),
    "results": (lambda: "%r:4000000000 = my.op", "at most 100000 results"),
    "errors": (lambda: "".join(f"%v{n} = arith.addy %w{n}\n" for n in range(100_000)), "further problems"),
    "undefined values": (
        lambda: "".join(f"%v{n} = arith.negf %w{n}x : f32\n" for n in range(100_000)),
        "further problems",
    ),
}
WITHIN_THE_LIMITS = {
    "regions": lambda: nested_regions(limits.MAX_REGION_DEPTH),
    "long constant": lambda: "%c = arith.constant dense<[" + "1.5, " * 9_999_999 + "2.5]> : tensor<10000000xf32>",
    "long hex constant": lambda: '%c = arith.constant dense<"0x' + "AB" * 25_000_000 + '"> : tensor<25000000xi8>',
    "splat": lambda: "%c = arith.constant dense<1.0> : tensor<1000000000000xf32>",
    "renaming aliases": lambda: aliases(100_000, "{0}") + using("#a99999"),
    "nested aliases": lambda: aliases(limits.MAX_ALIAS_DEPTH, "[{0}]") + '"my.op"() {a = #my.box<#a1999>} : () -> ()',
    "wide integer": lambda: "%c = arith.constant -1 : i16777215",
    "long sum": lambda: "#m = affine_map<(i, j) -> (" + " + ".join(f"i floordiv {n}" for n in range(2, 2000)) + ")>",
    "longer sum": lambda: "#m = affine_map<(i, j) -> (" + " + ".join(["i", "j mod 3"] * 4_000) + ")>",
    "one line": lambda: " ".join(f"%v{n} = my.op %v{n // 2} : i32" for n in range(50_000)),
}


def capped(tmp_path, text, *arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS_CAP, SECONDS_CAP))

    (path := tmp_path / "input.mlir").write_text(text)
    command = [sys.executable, "-m", "mlir_lens", *arguments, path]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap, check=False)
    assert "Traceback" not in done.stderr, done.stderr[-2000:]
    return done


@pytest.mark.parametrize(("make", "message"), PAST_A_LIMIT.values(), ids=PAST_A_LIMIT)
def test_past_a_limit_there_is_a_clear_error(tmp_path, make, message):
    done = capped(tmp_path, make(), "check")
    assert done.returncode == 1
    assert message in done.stdout
    assert len(done.stdout) < 2_000_000


@pytest.mark.parametrize("make", WITHIN_THE_LIMITS.values(), ids=WITHIN_THE_LIMITS)
def test_within_the_limits_there_is_none(tmp_path, make):
    done = capped(tmp_path, make(), "check")
    assert done.returncode == 0, done.stdout[:2000]


@pytest.mark.parametrize("name", ["regions", "splat", "wide integer", "long sum"])
def test_what_is_within_the_limits_can_be_printed(tmp_path, name):
    done = capped(tmp_path, WITHIN_THE_LIMITS[name](), "opt")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("module")
