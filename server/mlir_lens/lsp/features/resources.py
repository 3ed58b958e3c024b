"""The code lens with a kernel's figures. It is compiled only when the client resolves it."""

from concurrent.futures import Future

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from mlir_lens.lsp.compiling import Superseded, compile_for, forget, give_up
from mlir_lens.lsp.features.preview import COMMAND, lens_place, wants_lenses
from mlir_lens.lsp.open_file import OpenFile
from mlir_lens.lsp.server import Server
from mlir_lens.targets import Vendor


def _lenses(server: Server, file: OpenFile) -> list[types.CodeLens]:
    from mlir_lens.ide.preview.subjects import Subject
    from mlir_lens.ide.resources import gauges  # the backends take long to import, so they wait for a request

    return [
        types.CodeLens(
            file.positions.range(gauge.span),
            data={"uri": file.uri, "version": file.version, "vendor": gauge.chip.vendor.value},
        )
        for gauge in (gauges(file.document, server.chips_for(file)) if wants_lenses(server) else ())
        if not Subject(gauge.chunk, gauge.op).is_for_spirv
    ]


def _meant(server: Server, lens: types.CodeLens) -> tuple[OpenFile, Vendor]:
    match lens.data:
        case {"uri": str(uri), "version": version, "vendor": str(vendor)} if vendor in list(Vendor):
            if uri not in server.files or server.files[uri].version != version:
                raise Superseded
            return server.files[uri], Vendor(vendor)
    raise JsonRpcInvalidParams("the lens is not one of this server's")


def _resolve(server: Server, lens: types.CodeLens) -> types.CodeLens | Future[types.CodeLens]:
    from mlir_lens.ide.preview.generation import ASSEMBLY_VIEWS
    from mlir_lens.ide.resources import NoFigures, gauge_at, summary

    file, vendor = _meant(server, lens)
    chips = server.chips_for(file)
    if (gauge := gauge_at(file.document, file.positions.offset(lens.range.start), vendor, chips)) is None:
        raise JsonRpcInvalidParams("there is no kernel at the lens")
    view, kernel = ASSEMBLY_VIEWS[gauge.chip.vendor], gauge.op.symbol_name
    slot, params = (gauge.name, view), lens_place(file, gauge.span.start) | {"view": view}

    def titled(title: str) -> types.CodeLens:
        return types.CodeLens(lens.range, types.Command(title, COMMAND, arguments=[params]), lens.data)

    try:
        job = gauge.job(file.document, chips)
    except NoFigures as reason:
        give_up(file, slot)
        return titled(str(reason))
    return compile_for(server, file, slot, job, lambda outcome: titled(summary(job, outcome, kernel)))


def register(server: Server) -> None:
    server.on_close.append(forget)
    server.lens_sources.append(lambda file: _lenses(server, file))

    @server.feature(types.CODE_LENS_RESOLVE)
    def on_resolve(lens: types.CodeLens) -> types.CodeLens | Future[types.CodeLens]:
        return lens if lens.command else _resolve(server, lens)
