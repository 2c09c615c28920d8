// The loading and failure states of a request, ready for a template.

import { shallowReactive } from "vue";
import type { Problem } from "../protocol";
import { asProblem } from "./shell";

export interface Query<Data> {
  data: Data | undefined;
  problem: Problem | undefined;
  reload: () => unknown;
}

/**
 * A read. The latest `reload` wins, whatever order the answers come in. A failure drops the old
 * data, because it may mean that the category has just closed.
 */
export function createQuery<Data>(read: () => Promise<Data>) {
  let latest = 0;
  const query = shallowReactive({
    data: undefined as Data | undefined,
    problem: undefined as Problem | undefined,
    loading: false,
    async reload() {
      const mine = ++latest;
      query.loading = true;
      const result = await read().then(
        (data) => ({ data, problem: undefined }),
        (error: unknown) => ({ data: undefined, problem: asProblem(error) }),
      );
      if (mine === latest) Object.assign(query, result, { loading: false });
    },
  });
  return query;
}

/** Something that the owner sets off, one at a time. `run` says whether it succeeded. */
export function createTask() {
  const task = shallowReactive({
    busy: false,
    problem: undefined as Problem | undefined,
    async run(work: () => Promise<unknown>): Promise<boolean> {
      if (task.busy) return false;
      task.busy = true;
      task.problem = undefined;
      try {
        await work();
        return true;
      } catch (error) {
        task.problem = asProblem(error);
        return false;
      } finally {
        task.busy = false;
      }
    },
  });
  return task;
}
