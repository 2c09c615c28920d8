import { CircleCheck, CircleHelp, CircleX, LoaderCircle } from "@lucide/vue";
import type { Component } from "vue";
import type { Tone, WriteState } from "../../protocol";

export interface Look {
  icon: Component;
  tone: Tone;
  label: string;
}

export const WRITE_LOOKS: Record<WriteState, Look> = {
  working: { icon: LoaderCircle, tone: "busy", label: "Working" },
  done: { icon: CircleCheck, tone: "good", label: "Done" },
  failed: { icon: CircleX, tone: "bad", label: "Failed" },
  unverified: { icon: CircleHelp, tone: "warning", label: "Could not verify" },
};
