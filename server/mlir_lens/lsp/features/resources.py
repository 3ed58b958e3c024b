"""The code lens with a kernel's figures. It is compiled only when the client resolves it."""

from collections.abc import Iterator
from concurrent.futures import Future
from functools import partial

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from mlir_lens.lsp.client_file import ClientFile
from mlir_lens.lsp.features.preview import COMMAND, lens_place, wants_lenses
from mlir_lens.lsp.server import Server
from mlir_lens.targets import Vendor
from mlir_lens.trust import acting_with
from mlir_lens.workspace.live import LONGEST_COPIED_UNASKED
from mlir_lens.workspace.scheduling import Superseded


def _lenses(server: Server, file: ClientFile) -> Iterator[types.CodeLens]:
    from mlir_lens.ide.preview.subjects import Subject
    from mlir_lens.ide.resources import gauges  # the backends take long to import, so they wait for a request

    configuration = server.live.configure(file)
    with acting_with(configuration.trust):
        found = gauges(file.document, configuration.chips) if wants_lenses(server) else ()
    return (
        types.CodeLens(
            file.positions.range(gauge.span),
            data={"uri": file.uri, "version": file.version, "vendor": gauge.chip.vendor.value},
        )
        for gauge in found
        if not Subject(gauge.chunk, gauge.op).is_for_spirv
    )


def _meant(server: Server, lens: types.CodeLens) -> tuple[ClientFile, Vendor]:
    match lens.data:
        case {"uri": str(uri), "version": version, "vendor": str(vendor)} if vendor in list(Vendor):
            if uri not in server.live.files or server.live.files[uri].version != version:
                raise Superseded
            return server.live.files[uri], Vendor(vendor)
    raise JsonRpcInvalidParams("the lens is not one of this server's")


def _resolve(server: Server, lens: types.CodeLens) -> types.CodeLens | Future[types.CodeLens]:
    from mlir_lens.ide.preview.generation import ASSEMBLY_VIEWS
    from mlir_lens.ide.resources import Order, Summary, gauge_at, order_at, summary

    file, vendor = _meant(server, lens)
    chips, offset = server.live.configure(file).chips, file.positions.offset(lens.range.start)
    if (gauge := gauge_at(file.document, offset, vendor, chips)) is None:
        raise JsonRpcInvalidParams("there is no kernel at the lens")
    view = ASSEMBLY_VIEWS[gauge.chip.vendor]
    slot, params = (gauge.name, view), lens_place(file, gauge.span.start) | {"view": view}

    def titled(said: Summary) -> types.CodeLens:
        command = types.Command(said.title, COMMAND, tooltip=said.details, arguments=[params])
        return types.CodeLens(lens.range, command, lens.data)

    def compiled(order: Order | Summary) -> types.CodeLens | Future[types.CodeLens]:
        if isinstance(order, Summary):
            file.compilations.give_up(slot)
            return titled(order)
        return server.live.compile(file, slot, order.job, lambda outcome: titled(summary(order, outcome)))

    task = partial(order_at, offset=offset, vendor=vendor, chips=chips)
    if file.document.buffer.length > LONGEST_COPIED_UNASKED:
        return compiled(task(file.document))
    return server.live.in_a_worker(file, "lowering", task, compiled)


def register(server: Server) -> None:
    server.lens_sources.append(lambda file: _lenses(server, file))

    @server.feature(types.CODE_LENS_RESOLVE)
    def on_resolve(lens: types.CodeLens) -> types.CodeLens | Future[types.CodeLens]:
        return lens if lens.command else _resolve(server, lens)
