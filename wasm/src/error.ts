import type { ErrorCode } from '../generated/enums.js';

/** The codes that the core and the level readers use. Other entries of the package add their own. */
export type LedgenavErrorCode = ErrorCode | 'outOfMemory' | 'unsupported' | 'internal' | 'invalidLevel' | (string & {});

/** The one kind of error that ledgenav throws. `code` is for programs; the message names the field and the cause. */
export class LedgenavError extends Error {
  static {
    // Minifying renames the class. The prototype's name is the one that heads a stack trace.
    Object.defineProperty(this, 'name', { value: (this.prototype.name = 'LedgenavError') });
  }

  /** `options.cause` is the error that led to this one. */
  constructor(
    /** The kind of error. */
    readonly code: LedgenavErrorCode,
    message: string,
    options?: { cause?: unknown },
  ) {
    super(message, options);
  }
}
