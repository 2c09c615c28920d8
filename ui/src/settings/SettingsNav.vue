<script setup lang="ts">
// One stop for Tab, so that the page is the next. Arrows only move the focus, as opening some pages starts work.

import type { Component } from "vue";
import type { SettingsPage } from "../protocol";
import { page } from "./state";

defineProps<{ pages: Partial<Record<SettingsPage, { icon: Component; title: string }>> }>();

/** Each of these begins a group of related pages. */
const GROUPS: Partial<Record<SettingsPage, string>> = {
  nodes: "Your machines",
  tokens: "Assistant",
  privacy: "This app",
};

function step({ currentTarget, target }: Event, by: number) {
  const tabs = [...(currentTarget as HTMLElement).querySelectorAll("button")];
  tabs.at((tabs.indexOf(target as HTMLButtonElement) + by) % tabs.length)?.focus();
}
</script>

<template>
  <nav aria-label="Settings">
    <div
      role="tablist"
      aria-orientation="vertical"
      @keydown.up.prevent="step($event, -1)"
      @keydown.down.prevent="step($event, 1)"
    >
      <template v-for="(entry, name) in pages" :key="name">
        <p v-if="GROUPS[name]" class="caption" aria-hidden="true">{{ GROUPS[name] }}</p>
        <button
          class="nav-item"
          role="tab"
          :aria-selected="name === page"
          :tabindex="name === page ? 0 : -1"
          @click="page = name"
        >
          <component :is="entry?.icon" />{{ entry?.title }}
        </button>
      </template>
    </div>
  </nav>
</template>

<style scoped>
nav {
  flex: none;
  width: 200px;
  padding: 4px 10px 10px;
  overflow-y: auto;
  border-right: 1px solid var(--line);
  background: var(--side);
}

p {
  padding: 14px 10px 4px;
  font-size: 11.5px;
  font-weight: 600;
}

.nav-item {
  min-height: 32px;
  margin-top: 1px;
}

.nav-item[aria-selected="true"] {
  background: var(--selected);
  color: var(--text);
}

[aria-selected="true"] .lucide {
  color: var(--accent-text);
}
</style>
