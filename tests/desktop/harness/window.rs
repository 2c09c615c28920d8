//! One window of the app. WebDriver reads the page, and input is the screen's real keyboard and
//! mouse, so focus, stacking and disabled buttons count as they do for the owner.

use serde_json::{Value, json};
use skerry_testkit::run;
use thirtyfour::WindowHandle;

use super::{App, screenshot_path, until};

/// Defines `find(selector, words)`: the last visible match whose text or label has those words.
const FIND: &str = "const find = (selector, words) => [...document.querySelectorAll(selector)].findLast(
    (e) => e.getClientRects().length && (e.innerText + (e.getAttribute('aria-label') ?? '')).includes(words));";

pub struct Window<'a> {
    pub(super) app: &'a App<'a>,
    pub(super) handle: WindowHandle,
    pub(super) title: &'static str,
}

impl Window<'_> {
    /// Runs the body of an async function, which sees `args`, in the page. `Err` is what it threw.
    pub async fn try_run(&self, body: &str, args: Value) -> Result<Value, Value> {
        let script = format!(
            "const [args, done] = arguments; {FIND}
             (async () => {{ {body} }})().then(
                 (value) => done({{ value: value ?? null }}),
                 (error) => done({{ error: error instanceof Error ? String(error) : error }}));"
        );
        let driver = &self.app.driver;
        let reply = async {
            driver.switch_to_window(self.handle.clone()).await?;
            driver.execute_async(script, vec![args]).await
        };
        let reply = reply.await.map_err(|error| json!({ "driver": error.to_string() }))?;
        reply.json().get("value").cloned().ok_or_else(|| reply.json()["error"].clone())
    }

    pub async fn run(&self, body: &str, args: Value) -> Value {
        self.try_run(body, args).await.unwrap_or_else(|error| panic!("{body} threw {error}"))
    }

    /// Calls a Tauri command from the page's own script.
    pub async fn invoke(&self, command: &str, arguments: Value) -> Result<Value, Value> {
        self.try_run("return window.__TAURI_INTERNALS__.invoke(...args)", json!([command, arguments])).await
    }

    /// Waits for a script to return something other than `null` or `false`.
    pub async fn wait_until(&self, body: &str, args: Value) -> Value {
        let awaited = format!("{args} in {:?}: {body}", self.title);
        let is_found = |value: &Value| !matches!(value, Value::Null | Value::Bool(false));
        until(&awaited, async || self.try_run(body, args.clone()).await.ok().filter(is_found)).await
    }

    /// Returns the whole text of the element.
    pub async fn wait_for_text(&self, selector: &str, words: &str) -> String {
        let text = self.wait_until("return find(...args)?.innerText", json!([selector, words])).await;
        text.as_str().unwrap().to_owned()
    }

    pub async fn wait_for(&self, selector: &str) -> String {
        self.wait_for_text(selector, "").await
    }

    pub async fn count(&self, selector: &str) -> u64 {
        self.run("return document.querySelectorAll(args).length", json!(selector)).await.as_u64().unwrap()
    }

    /// Waits until the element is enabled, uncovered and at rest, then clicks its middle.
    pub async fn click(&self, selector: &str, words: &str) {
        let middle = "const element = find(...args);
            if (!element || element.disabled) return null;
            element.scrollIntoView({ block: 'nearest' });
            const middle = () => {
                const { x, y, width, height } = element.getBoundingClientRect();
                return [Math.round(x + width / 2), Math.round(y + height / 2)];
            };
            const before = middle();
            for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
            return `${before}` === `${middle()}` && element.contains(document.elementFromPoint(...before)) && before";
        self.focus().await;
        let id = self.id().await;
        // The pointer goes there first, which dismisses a tooltip that would take the click.
        for then in [&[][..], &["click", "1"]] {
            let point = self.wait_until(middle, json!([selector, words])).await;
            let (x, y) = (point[0].to_string(), point[1].to_string());
            self.xdotool(&[&["mousemove", "--window", &id, &x, &y], then].concat());
        }
    }

    /// Replaces what a field holds by typing.
    pub async fn fill(&self, selector: &str, text: &str) {
        self.click(selector, "").await;
        self.wait_until("return document.activeElement.matches(args)", json!(selector)).await;
        self.xdotool(&["key", "ctrl+a"]);
        self.xdotool(&["type", "--delay", "1", text]);
        self.wait_until("return document.activeElement.value === args", json!(text)).await;
    }

    pub async fn press(&self, keys: &str) {
        self.focus().await;
        self.xdotool(&["key", keys]);
    }

    /// Presses Tab until the element has the focus, as someone without a pointer would.
    pub async fn tab_to(&self, selector: &str, words: &str) {
        self.wait_for_text(selector, words).await;
        let has_focus = "await new Promise(requestAnimationFrame);
            const focused = document.activeElement;
            return focused.matches(args[0]) && (focused.innerText + (focused.ariaLabel ?? '')).includes(args[1])";
        let count_presses =
            "window.tabs ??= (addEventListener('keyup', () => window.tabs++, true), 0); return window.tabs";
        self.focus().await;
        until(&format!("Tab to reach {selector} {words:?}"), async || {
            if self.run(has_focus, json!([selector, words])).await == true {
                return Some(());
            }
            // A second press before the page has seen the first could pass the element by.
            let before = self.run(count_presses, Value::Null).await;
            self.xdotool(&["key", "Tab"]);
            self.wait_until("return window.tabs > args", before).await;
            None
        })
        .await;
    }

    /// Sends a message, once the turn before it has ended.
    pub async fn say(&self, text: &str) {
        self.wait_for("button[aria-label=Send]").await;
        self.fill("textarea[aria-label=Message]", text).await;
        self.press("Return").await;
    }

    /// Waits for the button to arm.
    pub async fn approve(&self) {
        self.click("#approve", "").await;
    }

    /// From now on, keeps all that reaches the page.
    pub async fn tap(&self) {
        self.run(include_str!("../scripts/wiretap.js"), Value::Null).await;
    }

    /// The page as it stands, and all that has reached it since [`Window::tap`].
    pub async fn everything_seen(&self) -> String {
        let everything = "return document.documentElement.outerHTML + window.heard.join()";
        self.run(everything, Value::Null).await.as_str().unwrap().to_owned()
    }

    /// Double-clicks the title bar.
    pub async fn toggle_maximised(&self) {
        self.xdotool(&[
            "mousemove",
            "--window",
            &self.id().await,
            "--",
            "200",
            "-10",
            "click",
            "--repeat",
            "2",
            "1",
        ]);
    }

    /// A picture of the whole screen, once this window has painted what its page holds.
    pub async fn screenshot(&self, name: &str) {
        self.wait_until_painted().await;
        self.app.rig.screenshot(name);
    }

    /// A picture of the page, without the screen around it.
    pub(super) async fn screenshot_alone(&self, name: &str) {
        self.wait_until_painted().await;
        // The lightest compression, since a tour takes hundreds.
        let options = ["-silent", "-quality", "10", "-window", &self.id().await];
        run(self.app.rig.desk.command("import").args(options).arg(screenshot_path(name)));
    }

    pub(super) async fn wait_until_painted(&self) {
        let painted = "const ending = document.getAnimations().filter((a) => a.effect.getTiming().iterations < Infinity);
            await Promise.allSettled(ending.map((animation) => animation.finished));
            for (const _ of [1, 2, 3, 4]) await new Promise(requestAnimationFrame)";
        self.run(painted, Value::Null).await;
    }

    /// It moves to the screen's corner, so that all of it shows.
    pub async fn resize(&self, size: [u64; 2]) {
        let (id, [width, height]) = (self.id().await, size.map(|side| side.to_string()));
        self.xdotool(&["windowmove", &id, "0", "0", "windowsize", &id, &width, &height]);
        self.wait_until("return innerWidth === args[0] && innerHeight === args[1]", json!(size)).await;
    }

    /// The width and height of the page.
    pub async fn size(&self) -> Value {
        self.run("return [innerWidth, innerHeight]", Value::Null).await
    }

    pub async fn focus(&self) {
        if self.app.rig.desk.screen.focused_title().as_deref() != Some(self.title) {
            self.xdotool(&["windowactivate", &self.id().await]);
            self.app.rig.wait_for_focus(self.title).await;
        }
    }

    /// The window's id on the screen.
    pub async fn id(&self) -> String {
        until(self.title, async || self.app.rig.desk.screen.windows(self.title).pop()).await
    }

    fn xdotool(&self, args: &[&str]) {
        self.app.rig.desk.screen.xdotool(args);
    }
}
