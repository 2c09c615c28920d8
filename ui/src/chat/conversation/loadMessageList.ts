/** Kept out of a window's first frame. The first keystroke fetches it, ahead of the answer that needs it. */
export const loadMessageList = () => import("./MessageList.vue");
