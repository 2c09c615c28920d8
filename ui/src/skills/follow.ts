// Keeps a dialog's view of its run up to date, for as long as the dialog shows that run.

import { promiseTimeout } from "@vueuse/core";
import { type Ref, ref, shallowRef, watch } from "vue";
import { asProblem, everyday } from "../common/shell";
import type { ChatId, Problem, SkillRunView } from "../protocol";

/** Every token changes the view, which is more often than it is worth reading. */
const PAUSE = 60;

export function useRun(id: Ref<ChatId | undefined>) {
  const view = shallowRef<SkillRunView>();
  const problem = shallowRef<Problem>();
  const round = ref(0);

  watch(
    [id, round],
    async ([run], _, onCleanup) => {
      if (view.value?.run.id !== run) view.value = undefined;
      problem.value = undefined;
      if (!run) return;
      const following = new AbortController();
      onCleanup(() => following.abort());
      for (let seen: number | null = null; !following.signal.aborted; await promiseTimeout(PAUSE)) {
        const next: SkillRunView | Problem = await everyday({ type: "skill_run", run, seen }).catch(asProblem);
        if (following.signal.aborted) return;
        if ("code" in next) {
          [view.value, problem.value] = [undefined, next];
          return;
        }
        [view.value, seen] = [next, next.revision];
        if (next.run.progress.state !== "working") return;
      }
    },
    { immediate: true },
  );

  return { view, problem, reload: () => void (round.value += 1) };
}
