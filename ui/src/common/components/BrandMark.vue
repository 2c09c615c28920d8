<script setup lang="ts">
import icon from "../../../../icons/128x128.png";

defineProps<{ size: number }>();
</script>

<template>
  <img :src="icon" alt="" :width="size" :height="size" draggable="false" />
</template>
