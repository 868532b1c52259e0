/** The one kind of error that ledgenav throws. `code` is for programs; the message names the field and the cause. */
export class LedgenavError extends Error {
  override readonly name = 'LedgenavError';

  constructor(
    readonly code: string,
    message: string,
    options?: { cause?: unknown },
  ) {
    super(message, options);
  }
}
