import { useIntervalFn } from "@vueuse/core";
import { type MaybeRefOrGetter, ref, toValue, watchEffect } from "vue";

/** The time, to the second. No timer runs unless `ticking`, so an idle window never wakes. */
export function useSecondHand(ticking: MaybeRefOrGetter<boolean> = true) {
  const now = ref(Date.now());
  const timer = useIntervalFn(() => (now.value = Date.now()), 1000, { immediate: false });
  watchEffect(() => (toValue(ticking) ? timer.resume() : timer.pause()));
  return now;
}
