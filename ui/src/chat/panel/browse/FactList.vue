<script setup lang="ts">
/** A fact that is not known is left out. */
defineProps<{ facts: Record<string, string | false | null | undefined> }>();
</script>

<template>
  <dl class="panel">
    <template v-for="(value, label) in facts" :key="label">
      <div v-if="value">
        <dt class="caption">{{ label }}</dt>
        <dd>
          <bdi>{{ value }}</bdi>
        </dd>
      </div>
    </template>
  </dl>
</template>

<style scoped>
dl {
  max-width: 640px;
  margin: 0 4px;
  padding: 2px 14px;
  font-size: 13px;
}

div {
  display: grid;
  grid-template-columns: 84px minmax(0, 1fr);
  padding: 8px 0;
}

div + div {
  border-top: 1px solid var(--line);
}
</style>
