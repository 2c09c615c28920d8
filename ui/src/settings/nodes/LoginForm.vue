<script setup lang="ts">
// Holds the password only while signing in can still use it.

import { LoaderCircle } from "@lucide/vue";
import { computed, nextTick, onBeforeUnmount, onMounted, ref, useTemplateRef } from "vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createTask } from "../../common/requests";
import type { ErrorCode, Login } from "../../protocol";
import { vReveal } from "../parts/reveal";

const { signIn } = defineProps<{
  signIn: (login: Login) => Promise<unknown>;
  verb: string;
  cancel: string;
  blocked?: boolean;
}>();
defineEmits<{ cancel: [] }>();

/** These ask for something more, which the form shows in place of an error. */
const NEXT_STEPS: (ErrorCode | undefined)[] = ["needs_code", "needs_http_consent"];

const form = useTemplateRef("form");
const passwordInput = useTemplateRef("passwordInput");
const codeInput = useTemplateRef("codeInput");
const password = ref("");
const code = ref("");
const needsCode = ref(false);
const task = createTask();
const problem = computed(() => (NEXT_STEPS.includes(task.problem?.code) ? undefined : task.problem));

function forget() {
  password.value = code.value = "";
  form.value?.querySelectorAll<HTMLInputElement>("[data-secret]").forEach((input) => (input.value = ""));
}

async function submit() {
  if (task.busy) return;
  if (await task.run(() => signIn({ password: password.value, code: code.value || null }))) return forget();
  const failure = task.problem?.code;
  if (failure === "wrong_password") {
    forget();
    passwordInput.value?.focus();
  } else if (failure === "needs_code" || failure === "wrong_code") {
    needsCode.value = true;
    code.value = "";
    await nextTick();
    codeInput.value?.focus();
  }
}

onMounted(() => form.value?.querySelector("input")?.focus());
onBeforeUnmount(forget);
</script>

<template>
  <form ref="form" v-reveal class="stack" autocomplete="off" @submit.prevent="submit">
    <slot />
    <label class="field">
      Password
      <input
        ref="passwordInput"
        v-model="password"
        class="input"
        type="password"
        aria-label="Password"
        required
        data-secret
      />
      <span class="caption">Used once and forgotten. Skerry keeps only a device token, in your system’s keyring.</span>
    </label>
    <label v-if="needsCode" class="field">
      Code
      <input
        ref="codeInput"
        v-model.trim="code"
        class="input numeric"
        aria-label="Code"
        spellcheck="false"
        data-secret
      />
      <span class="caption">This node asks for the six digits from your authenticator app, or a backup code.</span>
    </label>
    <slot name="consent" />
    <ProblemNote :problem />
    <div class="row form-buttons">
      <button type="button" class="button quiet" @click="$emit('cancel')">{{ cancel }}</button>
      <button class="button primary" :disabled="blocked" :aria-busy="task.busy">
        <LoaderCircle v-if="task.busy" class="spin" />{{ verb }}
      </button>
    </div>
  </form>
</template>
