import js from "@eslint/js";
import prettier from "eslint-config-prettier";
import vue from "eslint-plugin-vue";
import ts from "typescript-eslint";

export default [
  { ignores: ["dist", "src/protocol.ts"] },
  js.configs.recommended,
  ...ts.configs.strict,
  ...vue.configs["flat/recommended"],
  prettier,
  {
    files: ["**/*.vue"],
    languageOptions: { parserOptions: { parser: ts.parser } },
    // vue-tsc knows the globals, and an optional prop's default is plainly `undefined`.
    rules: { "no-undef": "off", "vue/require-default-prop": "off", "vue/no-v-html": "error" },
  },
  {
    ignores: ["src/common/shell.ts"],
    rules: {
      "no-restricted-imports": ["error", { patterns: [{ group: ["@tauri-apps/*"], message: "Use common/shell." }] }],
    },
  },
];
