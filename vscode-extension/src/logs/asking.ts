/** Asks the server about a log. */
import type * as vscode from "vscode";
import type { RequestParam } from "vscode-languageclient";
import type { Server } from "../server";
import type { LogId, LogRequest } from "./protocol";

/** Its message is for the user. */
export class LogProblem extends Error {}

export async function ask<Params, Result>(
  server: Server,
  request: LogRequest<Params, Result>,
  params: LogId & Params,
  token?: vscode.CancellationToken,
): Promise<Result & { revision: string }> {
  await server.demand();
  const answer = await server.ask(request, params as RequestParam<LogId & Params>, token);
  if (answer === undefined) {
    throw new LogProblem(server.isRunning ? "the server gave no answer" : "the server is not running");
  }
  if ("problem" in answer) {
    throw new LogProblem(answer.problem);
  }
  return answer;
}
