<script setup lang="ts" generic="Order extends string">
import { ArrowDownUp, ListFilter } from "@lucide/vue";
import SearchField from "../../../common/components/SearchField.vue";
import type { MenuItem } from "../../parts/menu";
import MenuButton from "./MenuButton.vue";

const { orders = {} } = defineProps<{ label: string; sources: MenuItem[]; orders?: Partial<Record<Order, string>> }>();
const text = defineModel<string>("text", { required: true });
const order = defineModel<Order>("order");

function orderMenu(): MenuItem[] {
  return (Object.entries(orders) as [Order, string][]).map(([value, label]) => ({
    label,
    icon: ArrowDownUp,
    checked: value === order.value,
    run: () => (order.value = value),
  }));
}
</script>

<template>
  <div class="row inset browse-bar">
    <SearchField v-model="text" class="grow" :label />
    <MenuButton
      v-if="sources.length > 1"
      label="Source"
      :icon="ListFilter"
      :text="sources.find(({ checked }) => checked)?.label ?? 'Source'"
      :items="() => sources"
      :width="280"
    />
    <MenuButton v-if="Object.keys(orders).length" label="Sort" :icon="ArrowDownUp" :items="orderMenu" />
  </div>
</template>

<style scoped>
.browse-bar {
  gap: 4px;
}

.browse-bar > :deep(.icon-button) {
  color: var(--text-soft);
}
</style>
