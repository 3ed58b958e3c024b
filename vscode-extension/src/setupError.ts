/** A reason why the server cannot start that the user can mend. The message says how. */
export class SetupError extends Error {
  constructor(
    message: string,
    readonly setting: "mlirLens.python" | "mlirLens.server.command",
  ) {
    super(message);
  }
}
