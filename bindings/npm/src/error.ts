/** A refusal. Its message starts with the field at fault, as in "radius: must be greater than 0, but is -1". */
export class SurefootError extends Error {
  override readonly name = "SurefootError";

  /** The argument or field that the message names, or "". */
  get field(): string {
    return /^([^\s:]+): /.exec(this.message)?.[1] ?? "";
  }
}
