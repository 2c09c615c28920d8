<script setup lang="ts">
const { shape = "square" } = defineProps<{
  kicker: string;
  title: string;
  line: string;
  shape?: "poster" | "square" | "round" | "wide";
}>();
</script>

<template>
  <div class="hero" :class="shape">
    <div class="picture"><slot name="art" /></div>
    <div class="words">
      <p class="kicker">{{ kicker }}</p>
      <h2 :title="title">
        <bdi>{{ title }}</bdi>
      </h2>
      <p class="soft line">{{ line }}</p>
      <div v-if="$slots.badges" class="row wrap badges"><slot name="badges" /></div>
    </div>
    <div class="row wrap actions"><slot /></div>
  </div>
</template>

<style scoped>
.hero {
  display: grid;
  grid-template-columns: clamp(120px, 40%, 240px) minmax(0, 1fr);
  align-items: end;
  gap: 18px 20px;
  padding: 4px 4px 16px;
}

.picture {
  aspect-ratio: 1;
  border-radius: 14px;
  box-shadow: 0 10px 24px light-dark(#2a1e0a26, #00000080);
}

.poster > .picture {
  aspect-ratio: 2 / 3;
}

.round > .picture {
  border-radius: 50%;
}

.wide {
  grid-template-columns: minmax(0, 640px);
}

.wide > .picture {
  aspect-ratio: 3 / 2;
}

.kicker {
  color: var(--accent-text);
  font-size: 11px;
  font-weight: 600;
  letter-spacing: 0.08em;
  text-transform: uppercase;
}

h2 {
  display: -webkit-box;
  margin: 3px 0 5px;
  overflow: hidden;
  font-size: clamp(20px, 2vw, 30px);
  letter-spacing: -0.02em;
  line-height: 1.18;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 4;
}

.line {
  max-height: 4.5em;
  overflow: hidden;
  font-size: 13px;
  white-space: pre-line;
}

.badges {
  gap: 6px;
  margin-top: 10px;
}

.actions {
  grid-column: 1 / -1;
}

.actions :deep(.lucide-play) {
  fill: currentColor;
}
</style>
