<script setup lang="ts">
import { Pencil, Plus, Trash2 } from "@lucide/vue";
import CoreText from "../../common/components/CoreText.vue";
import IconButton from "../../common/components/IconButton.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import QueryView from "../../common/components/QueryView.vue";
import StatusBadge from "../../common/components/StatusBadge.vue";
import { createQuery, createTask } from "../../common/requests";
import { everyday, manage } from "../../common/shell";
import HelpPoint from "../../skills/HelpPoint.vue";
import { draft } from "../skills/draft";
import SkillEditor from "../skills/SkillEditor.vue";
import { onChange } from "../state";

const BLANK = `---
name: morning-report
description: Sum up the node's health in three lines.
tools: [health_check, disk_status]
---

Call health_check. Say what needs attention first, in three lines at most.
`;

const list = createQuery(() => everyday({ type: "skills" }));
const task = createTask();

const edit = (name: string) =>
  task.run(async () => (draft.value = { name, text: await manage({ type: "skill_text", name }) }));
const remove = (name: string) => task.run(() => manage({ type: "delete_skill", name }));

void list.reload();
onChange(list.reload);
</script>

<template>
  <SkillEditor v-if="draft" v-model="draft.text" :name="draft.name" @close="draft = undefined" />
  <QueryView v-else v-slot="{ data }" :query="list" failed-title="The skills did not load">
    <div class="row">
      <HelpPoint label="Describe a skill" skill="write-skill" view="Settings, Skills" worded />
      <button class="button small" @click="draft = { text: BLANK }"><Plus />Write one yourself</button>
    </div>
    <ProblemNote :problem="task.problem" />
    <ul class="panel list" aria-label="Skills">
      <li v-for="{ name, reason } in data.broken" :key="`broken ${name}`" class="row">
        <div class="grow">
          <h3 class="row">{{ name }}<StatusBadge :badge="{ text: 'Skipped', tone: 'bad' }" /></h3>
          <p class="caption"><CoreText :text="reason" /></p>
        </div>
        <IconButton :icon="Trash2" :label="`Delete ${name}`" @click="remove(name)" />
        <IconButton :icon="Pencil" :label="`Edit ${name}`" @click="edit(name)" />
      </li>
      <li v-for="{ name, title, description, own } in data.skills" :key="name" class="row">
        <div class="grow">
          <h3 class="row wrap">
            {{ title }}<code class="caption">/{{ name }}</code>
            <StatusBadge v-if="own" :badge="{ text: 'Yours', tone: 'neutral' }" />
          </h3>
          <p class="caption">{{ description }}</p>
        </div>
        <IconButton v-if="own" :icon="Trash2" :label="`Delete ${name}`" @click="remove(name)" />
        <IconButton :icon="Pencil" :label="`Edit ${name}`" @click="edit(name)" />
      </li>
    </ul>
    <p class="caption">
      Editing a shipped skill makes a copy of your own, which takes its place. The activity log can restore what you
      change or delete here.
    </p>
  </QueryView>
</template>
