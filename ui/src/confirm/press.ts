// Decides whether a click on Approve was meant for the question now on screen. The core enforces
// the arming delay, but only the window can know when the press began.

import type { ConfirmationId, ConfirmView } from "../protocol";

export class Press {
  private begunOn: ConfirmationId | undefined;

  /** A key or pointer went down on the button. */
  begin(view: ConfirmView, repeat: boolean) {
    this.begunOn = view.armed && !repeat ? view.question?.id : undefined;
  }

  /** Any new view may have disarmed the button or replaced the question. */
  follow(view: ConfirmView) {
    if (!view.armed || view.question?.id !== this.begunOn) this.begunOn = undefined;
  }

  /** The question that this click approves, if any. A press counts once. */
  finish(view: ConfirmView): ConfirmationId | undefined {
    this.follow(view);
    const id = this.begunOn;
    this.begunOn = undefined;
    return id;
  }
}
