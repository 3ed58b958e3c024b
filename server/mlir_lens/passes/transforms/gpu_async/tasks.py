"""An `async.execute` need not wait for the GPU at its end: it can hand the tokens to whatever waits for it."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.gpu.types import async_token
from mlir_lens.ir import Operation, Value
from mlir_lens.ir.kinds import OPERAND_SEGMENTS
from mlir_lens.passes.captures import inside_out
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.gpu_async.chains import (
    WAIT,
    add_dependency,
    add_result,
    can_be_async,
    needs_finished_work,
)
from mlir_lens.syntax.context import context_of

_TASK = "async.execute"


def _is_only_awaited(task: Operation) -> bool:
    users = task.result.users
    return bool(users) and all(user.name in (_TASK, "async.await") and not user.is_opaque for user in users)


def _final_wait(task: Operation) -> Operation | None:
    last = next(filter(needs_finished_work, reversed(task.regions[0].entry.ops[:-1])), None)
    return last if last and last.name == WAIT and not last.results else None


def _yield_also(task: Operation, token: Value) -> Value:
    end = task.regions[0].entry.terminator
    end.set_operands([*end.operands, token])
    return add_result(task, context_of(task).make("!async.value", [token.type]))


def defer_waits(tasks: Sequence[Operation], build: Rewriter) -> None:
    waits = [wait for task in tasks if _is_only_awaited(task) and (wait := _final_wait(task))]
    for wait in waits:
        task = wait.parent
        assert task
        futures = [_yield_also(task, token) for token in wait.operands]
        wait.erase()
        for user in dict.fromkeys(task.result.users):
            if later := _wait_in(user, futures, build):
                waits.append(later)


def _wait_in(user: Operation, futures: Sequence[Value], build: Rewriter) -> Operation | None:
    """Gives the new wait, where that can be deferred in turn."""
    token_type = async_token(build.context)
    build.start(user)
    if user.name == _TASK:
        dependencies, operands = user.integers(OPERAND_SEGMENTS)
        user.set_operands([*user.operands, *futures])
        user.set_attribute(OPERAND_SEGMENTS, ir.i32_array([dependencies, operands + len(futures)]))
        tokens = [user.regions[0].entry.add_argument(token_type) for _ in futures]
        build.move_to_start(user.regions[0].entry)
    else:
        build.move_after(user)
        tokens = [build.value("async.await", token_type, future) for future in futures]
    while build.before and not needs_finished_work(build.before):
        build.move_after(build.before)
    if build.before and can_be_async(build.before):
        for token in tokens:
            add_dependency(build.before, token)
        return None
    wait = build.op(WAIT, tokens)
    task = wait.parent
    return wait if task and task.name == _TASK and _is_only_awaited(task) and _final_wait(task) is wait else None


def give_each_use_its_own_token(task: Operation) -> None:
    """The runtime destroys a token where it is used."""
    owner, end = task.parent, task.regions[0].entry.terminator
    assert owner
    for future, token in zip(task.results[1:], end.operands, strict=True):
        if len(users := future.users) < 2 or not ir.is_dialect_type(token.type, "gpu.async.token"):
            continue
        in_order = (op for op in inside_out(owner) if op in users)
        uses = [(user, at) for user in in_order for at, operand in enumerate(user.operands) if operand is future]
        for user, at in uses[1:]:
            user.set_operands([*user.operands[:at], _yield_also(task, token), *user.operands[at + 1 :]])
