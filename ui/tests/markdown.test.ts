import { describe, expect, test, vi } from "vitest";
import { h, type VNode } from "vue";
import { renderToString } from "vue/server-renderer";
import { renderMarkdown } from "../src/chat/conversation/markdown";
import { aroundQuote } from "../src/chat/conversation/quote";
import { sourcesIn } from "../src/chat/conversation/sources";
import type { Citation, Message } from "../src/protocol";

const codeBlock = (code: string, language: string) => h("pre", { lang: language }, code);

const citation: Citation = {
  link: "cite:3f9a1c",
  node: "attic",
  path: "Documents/boiler.pdf",
  offset: 40,
  spot: "page 2",
  quote: "",
  scene: null,
};
const read: Message = {
  id: 1,
  at: 0,
  role: "tool",
  call: { tool: "file_read", args: {} },
  outcome: "ok",
  sentence: "",
  card: {
    kind: "document",
    title: "https://example.com/asked",
    node: "attic",
    actions: [],
    as_of: null,
    text: "See https://example.com/a, or [this](cite:000000).",
    citation,
    length: 90,
    gaps: null,
  },
};
const host = { sources: sourcesIn([read]), openCitation: vi.fn(), openLink: vi.fn(), codeBlock };

async function html(source: string) {
  const page = await renderToString(h("div", renderMarkdown(source, host)));
  return page.slice("<div>".length, -"</div>".length);
}

test("everyday Markdown becomes elements", async () => {
  expect(await html("**LND** is `down`\n\n3. wait\n4. restart\n\n```sh\ndf -h\n```")).toBe(
    '<p><strong>LND</strong> is <code>down</code></p><ol start="3"><li>wait</li><li>restart</li></ol><pre lang="sh">df -h</pre>',
  );
});

test("a reply cut off mid-stream still draws", async () => {
  expect(await html("Try **this\n\n```\nrm")).toBe("<p>Try **this</p><pre lang>rm</pre>");
});

test("a table's alignment makes no style attribute", async () => {
  expect(await html("| a |\n|--:|\n| 1 |")).toBe(
    "<table><thead><tr><th>a</th></tr></thead><tbody><tr><td>1</td></tr></tbody></table>",
  );
});

test("HTML stays text", async () => {
  expect(await html("<script>alert(1)</script><img src=x onerror=y>")).toBe(
    "<p>&lt;script&gt;alert(1)&lt;/script&gt;&lt;img src=x onerror=y&gt;</p>",
  );
});

test.each(["![a chart](https://example.com/a.png?secret)", "![a chart][1]\n\n[1]: https://example.com/a.png"])(
  "an image leaves only its description: %s",
  async (source) => expect(await html(source)).toBe("<p>a chart</p>"),
);

test("only the manual's links open its pages, and its lines reflow", async () => {
  const source = "See\n[nodes](nodes.md#tor), not [this](../Cargo.toml).";
  const manual = renderMarkdown(source, { ...host, openPage: vi.fn() });

  expect(await renderToString(h("div", manual))).toBe(
    '<div><p>See <a role="link" tabindex="0" title="nodes.md#tor">nodes</a>, not this.</p></div>',
  );
  expect(await html(source)).toBe("<p>See<br>nodes, not this.</p>");
});

describe("a link", () => {
  test("has no address for the webview to follow", async () => {
    expect(await html('[docs](https://example.com/a "a false tooltip")')).toBe(
      '<p><a role="link" tabindex="0" title="https://example.com/a">docs</a></p>',
    );
  });

  test("asks the core to open it, by click or by Enter", () => {
    const openLink = vi.fn();
    const [paragraph] = renderMarkdown("https://example.com/a", { ...host, openLink }) as VNode[];
    const [link] = paragraph?.children as VNode[];

    link?.props?.onClick();
    link?.props?.onKeydown({ key: "Tab" });
    link?.props?.onKeydown({ key: "Enter" });

    expect(openLink.mock.calls).toEqual([["https://example.com/a"], ["https://example.com/a"]]);
  });

  test("to a passage that a tool returned opens it, and says where it really leads", async () => {
    expect(await html("[the lease](cite:3f9a1c)")).toBe(
      '<p><a role="link" tabindex="0" title="Documents/boiler.pdf, page 2 on attic" class="citation">the lease</a></p>',
    );
    const [paragraph] = renderMarkdown("[it](cite:3f9a1c)", host) as VNode[];
    (paragraph?.children as VNode[])[0]?.props?.onClick();
    expect(host.openCitation.mock.calls).toEqual([[citation]]);
  });

  test.each([
    ["[forged in the document](cite:000000)", "forged in the document"],
    ["[by path](Documents/boiler.pdf)", "by path"],
    ["[longer](https://example.com/a?secret)", "longer (https://example.com/a?secret)"],
    ["https://example.com/", "https://example.com/"],
    ["https://example.com/asked", "https://example.com/asked"],
  ])("to what no tool returned is text: %s", async (source, text) => expect(await html(source)).toBe(`<p>${text}</p>`));

  test.each(["javascript:alert(1)", "file:///etc/hosts", "data:text/html,x", "settings.html", "//example.com"])(
    "to %s is no link",
    async (url) => expect(await html(`[here](${url})`)).not.toContain("<a"),
  );
});

test("a quote is marked at its own place, or where it has moved to", () => {
  expect(aroundQuote("🙂 tide, tide", "tide", 8)).toEqual({ before: "🙂 tide, ", quoted: "tide", after: "" });
  expect(aroundQuote("low tide", "tide", 0).before).toBe("low ");
  expect(aroundQuote("low water", "tide", 4)).toEqual({ before: "", quoted: "", after: "low water" });
});
