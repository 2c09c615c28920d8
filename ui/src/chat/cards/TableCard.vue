<script setup lang="ts">
import LevelBar from "../../common/components/LevelBar.vue";
import CardHeader from "./CardHeader.vue";
import type { CardOf } from "./kinds";

defineProps<{ card: CardOf<"table"> }>();
</script>

<template>
  <CardHeader :card />
  <p v-if="!card.rows.length" class="caption scroll">There is nothing to list.</p>
  <div v-else class="scroll">
    <table class="numeric">
      <thead>
        <tr>
          <th v-for="(column, index) in card.columns" :key="index" class="caption" scope="col">{{ column }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(row, rowIndex) in card.rows" :key="rowIndex" :data-item="row[0]?.text">
          <td v-for="(cell, index) in row" :key="index">
            <span v-if="cell.percent !== null" class="row">
              <LevelBar class="bar" :percent="cell.percent" :label="cell.text" aria-hidden="true" />
              <span class="figure">{{ cell.text }}</span>
            </span>
            <template v-else>{{ cell.text }}</template>
          </td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.scroll {
  padding: 0 16px 10px;
  overflow-x: auto;
}

table {
  width: 100%;
  border-collapse: collapse;
  overflow-wrap: break-word;
}

th {
  padding: 0 16px 6px 0;
  font-weight: 400;
  text-align: left;
}

td {
  padding: 7px 16px 7px 0;
  border-top: 1px solid var(--line);
  color: var(--text-soft);
}

td:last-child {
  padding-right: 0;
}

td:first-child {
  color: var(--text);
  font-weight: 500;
}

.bar {
  flex: none;
  width: clamp(20px, 20cqw - 40px, 96px);
}

.figure {
  white-space: nowrap;
}
</style>
