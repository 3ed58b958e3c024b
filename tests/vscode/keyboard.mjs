// The workbench, with what a person does while typing.
import { Workbench } from "./workbench.mjs";

export class Keyboard extends Workbench {}
