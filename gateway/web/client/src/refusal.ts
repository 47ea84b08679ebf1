import type { Code } from './gen/rookery/v1/error_pb.js';

/** The server's "no". Its message is English and for developers: tell a player by its code. */
export class Refusal extends Error {
  constructor(
    readonly code: Code,
    message: string,
    /** Why the staff closed the account, if that is the cause. It is for the player to read. */
    readonly note = '',
  ) {
    super(message);
    this.name = 'Refusal';
  }
}
