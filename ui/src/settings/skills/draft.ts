import { ref } from "vue";

/** The skill in the editor, which outlives a visit to another page. A new one has no `name`. */
export const draft = ref<{ name?: string; text: string }>();
