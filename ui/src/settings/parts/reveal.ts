import type { Directive } from "vue";

/** For what opens in place, and might do so below the window's edge. */
export const vReveal: Directive<HTMLElement, boolean | undefined> = {
  mounted(element, { value: wasAskedFor = true }) {
    if (!wasAskedFor) return;
    element.style.scrollMargin = "32px";
    element.scrollIntoView({ block: "nearest" });
  },
};
