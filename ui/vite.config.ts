import { readFileSync } from "node:fs";
import vue from "@vitejs/plugin-vue";
import { defineConfig, type Plugin } from "vite";

const manifest = readFileSync(new URL("../Cargo.toml", import.meta.url), "utf8");
const version = /^version = "(.+)"$/m.exec(manifest)?.[1];

/** The desktop's build script reads the stamp, and bundles no pages of another version. */
const stamp: Plugin = {
  name: "version-stamp",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { name: "generator", content: `Skerry ${version}` }, injectTo: "head" },
  ],
};

export default defineConfig({
  plugins: [vue({ features: { optionsAPI: false } }), stamp],
  clearScreen: false,
  server: { host: "127.0.0.1", port: 1420, strictPort: true, fs: { allow: [".", "../icons"] } },
  build: {
    target: "safari16",
    // The content security policy allows no `data:` fonts or images.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    rolldownOptions: {
      input: ["chat.html", "confirm.html", "quick.html", "settings.html", "terminal.html"],
      // Few files for a first frame, since each is a round trip to the shell during launch.
      output: {
        codeSplitting: {
          groups: [
            // Vite's helper for `import()` too, or another window would load and mount the chat to get it.
            { name: "common", test: /src[\\/]common[\\/]|@lucide|preload-helper/, tags: ["$initial"] },
            { name: "chat", test: /src[\\/]chat[\\/]|chat\.html/, tags: ["$initial"] },
          ],
        },
      },
    },
  },
});
