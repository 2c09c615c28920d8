//! Reads one field of each setting's reply. The rest of it holds addresses and credentials.

use futures::future::join_all;
use serde_json::{Value, json};

use super::{NewValue, OFF, ON, Setting, Takes};
use crate::{
    NodeError, Reads,
    archipelago::{fields, method::Method},
    text,
};

#[derive(Debug, Clone)]
pub enum SettingValue {
    Held(Held),
    /// A node that was never named.
    Unset,
    /// The node has no read for it.
    Unreported,
    /// A kiosk setting of a node without one.
    NoKiosk,
}

#[derive(Debug, Clone)]
pub struct Held {
    /// Scrubbed.
    pub shown: String,
    /// What sets it again, unless Skerry may not send it or could not show it as it is.
    pub again: Option<NewValue>,
    exact: String,
}

impl SettingValue {
    pub fn is(&self, value: &NewValue) -> bool {
        matches!(self, Self::Held(held) if held.exact == value.text)
    }
}

impl Reads<'_> {
    pub async fn setting(self, setting: &'static Setting) -> Result<SettingValue, NodeError> {
        self.settings(&[setting]).await.remove(0)
    }

    /// One result for each, read side by side. Those that share a method share its reply.
    pub async fn settings(self, settings: &[&'static Setting]) -> Vec<Result<SettingValue, NodeError>> {
        let mut methods = Vec::new();
        for (method, _) in settings.iter().filter_map(|setting| setting.read) {
            if !methods.contains(&method) {
                methods.push(method);
            }
        }
        let ask = |method: Method| async move { (method, self.0.session.call(method, json!({})).await) };
        let replies = join_all(methods.into_iter().map(ask)).await;
        let value = |setting: &&'static Setting| {
            let Some((method, pointer)) = setting.read else { return Ok(SettingValue::Unreported) };
            let (_, reply) = replies.iter().find(|(asked, _)| *asked == method).expect("it was asked for");
            self.value_in(setting, reply.as_ref().map_err(Clone::clone)?, pointer)
        };
        settings.iter().map(value).collect()
    }

    /// The first label of the node's `.local` name. Identifying: never for a result.
    pub async fn hostname(self) -> Option<String> {
        host_label(&self.0.session.call(Method::Hostname, json!({})).await.ok()?["hostname"])
    }

    fn value_in(
        self,
        setting: &'static Setting,
        reply: &Value,
        pointer: &str,
    ) -> Result<SettingValue, NodeError> {
        if reply["has_kiosk"] == false {
            return Ok(SettingValue::NoKiosk);
        }
        let exact = match (setting.takes, reply.pointer(pointer)) {
            (Takes::Switch, Some(Value::Bool(true))) => ON,
            (Takes::Switch, Some(Value::Bool(false))) => OFF,
            (Takes::Name | Takes::OneOf(_), Some(Value::String(text))) => text,
            (Takes::Name, Some(Value::Null)) => "",
            (_, None) if reply.is_object() => return Err(NodeError::UnknownMethod),
            _ => return Err(fields::WRONG_SHAPE),
        };
        let scrubber = &self.0.scrubber;
        let again = setting
            .accept(exact)
            .filter(|again| again.text == exact && scrubber.outside_text(exact) == exact);
        let shown = again
            .as_ref()
            .map(|again| again.text.clone())
            .or_else(|| text::line(scrubber, exact, text::NAME));
        Ok(shown.map_or(SettingValue::Unset, |shown| {
            SettingValue::Held(Held { shown, again, exact: exact.to_owned() })
        }))
    }
}

/// One DNS label and no more, so that a reply cannot point Skerry at a host outside `.local`.
pub(super) fn host_label(value: &Value) -> Option<String> {
    let is_label = |text: &&str| {
        (1..=63).contains(&text.len())
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    value.as_str().filter(is_label).map(str::to_ascii_lowercase)
}
