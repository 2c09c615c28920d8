import { shallowRef } from "vue";
import { asProblem } from "../../common/shell";

export interface Toast {
  text: string;
  failed?: boolean;
  undo?: () => Promise<unknown>;
}

export const toast = shallowRef<Toast>();

/** Waits for `work` and says whether it succeeded. A failure is shown, unless it is the owner's own no. */
export async function attempt(work: Promise<unknown>): Promise<boolean> {
  try {
    await work;
    return true;
  } catch (error) {
    const { code, message } = asProblem(error);
    if (code !== "declined" && code !== "cancelled") toast.value = { text: message, failed: true };
    return false;
  }
}
