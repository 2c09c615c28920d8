<script lang="ts">
import { shallowRef } from "vue";

/** Loaded once, by the first model reply. Until then the text shows as it is. */
const markdown = shallowRef<typeof import("./markdown")>();
</script>

<script setup lang="ts">
import { h } from "vue";
import { openLink } from "../state/actions";
import { openCitation, sources } from "../state/passage";
import CodeBlock from "./CodeBlock.vue";

const { text, openPage = undefined } = defineProps<{ text: string; openPage?: (address: string) => unknown }>();

if (!markdown.value) void import("./markdown").then((loaded) => (markdown.value = loaded));

const Rendered = (props: { source: string }) =>
  markdown.value?.renderMarkdown(props.source, {
    sources: sources.value,
    openCitation,
    openLink,
    openPage,
    codeBlock: (code, language) => h(CodeBlock, { code, language }),
  });
</script>

<template>
  <div v-if="markdown" class="markdown" dir="auto"><Rendered :source="text" /></div>
  <p v-else class="plain-text">{{ text }}</p>
</template>

<style>
.markdown {
  line-height: 1.6;

  > * + *,
  blockquote > * + * {
    margin-top: 10px;
  }

  :is(h1, h2, h3, h4, h5, h6) {
    font-size: 15.5px;
    font-weight: 600;
    letter-spacing: 0;
  }

  > * + :is(h1, h2, h3) {
    margin-top: 18px;
  }

  :is(ul, ol) {
    padding-left: 24px;
  }

  li + li {
    margin-top: 3px;
  }

  li::marker {
    color: var(--text-faint);
  }

  a {
    border-radius: 3px;
    color: var(--accent-text);
    text-decoration: underline;
    text-underline-offset: 3px;
    cursor: pointer;
  }

  a.citation {
    padding: 1px 7px;
    border-radius: 7px;
    background: var(--selected);
    font-size: 0.92em;
    text-decoration: none;
    -webkit-box-decoration-break: clone;
  }

  :not(pre) > code {
    padding: 2px 5px;
    border-radius: 6px;
    background: var(--selected);
  }

  blockquote {
    padding-left: 14px;
    border-left: 2px solid var(--line-strong);
    color: var(--text-soft);
  }

  hr {
    border: 0;
    border-top: 1px solid var(--line);
  }

  table {
    display: block;
    overflow-x: auto;
    border-collapse: collapse;
    font-size: 13.5px;
    overflow-wrap: normal;
  }

  :is(th, td) {
    padding: 6px 24px 6px 0;
    border-bottom: 1px solid var(--line);
    text-align: left;
    vertical-align: top;
  }

  :is(th, td):last-child {
    padding-right: 0;
  }

  th {
    vertical-align: bottom;
    font-weight: 600;
  }
}
</style>
