"""textDocument/signatureHelp"""

from lsprotocol import types

from mlir_lens.lsp.server import Server

_LABEL_OFFSETS = "text_document.signature_help.signature_information.parameter_information.label_offset_support"


def register(server: Server) -> None:
    options = types.SignatureHelpOptions(trigger_characters=list("%(,["), retrigger_characters=list(" :)]"))

    @server.feature(types.TEXT_DOCUMENT_SIGNATURE_HELP, options)
    def on_signature_help(params: types.SignatureHelpParams) -> types.SignatureHelp | None:
        from mlir_lens.ide.completion.signatures import Parameter  # start-up time counts
        from mlir_lens.ide.signature_help import signature_help

        file, offset = server.place(params)
        if (signature := signature_help(file.document, offset)) is None:
            return None
        label = signature.label

        def information(parameter: Parameter) -> types.ParameterInformation:
            start, end = parameter.span
            offsets = file.positions.units(label[:start]), file.positions.units(label[:end])
            shown = offsets if server.client_supports(_LABEL_OFFSETS) else label[start:end]
            return types.ParameterInformation(shown, parameter.description or None)

        parameters = list(map(information, signature.parameters))
        # Left out, the active parameter would be the first. One past the last is how to say that none is.
        active = len(parameters) if signature.active is None else signature.active
        # The signature's own takes precedence, and would be sent as null, which means none.
        return types.SignatureHelp(
            [types.SignatureInformation(label, signature.summary or None, parameters, active)], 0, active
        )
