//! Secrets that Skerry itself holds, which need no label or shape to be found.

use std::collections::VecDeque;

use crate::findings::Findings;

const SHORTEST: usize = 6;

/// Sessions are renewed for as long as the desktop runs, so the longest unused make way.
const MOST: usize = 512;

#[derive(Default)]
pub struct Remembered(VecDeque<String>);

impl Remembered {
    pub fn add(&mut self, secret: &str) {
        if secret.trim().len() < SHORTEST {
            return;
        }
        let in_json = secret.replace('\\', "\\\\").replace('"', "\\\"");
        let in_form: String = url::form_urlencoded::byte_serialize(secret.as_bytes()).collect();
        for spelling in [in_form.replace('+', "%20"), in_form, in_json, secret.to_owned()] {
            self.0.retain(|known| *known != spelling);
            self.0.push_front(spelling);
        }
        self.0.truncate(MOST);
    }

    pub fn find(&self, text: &str, found: &mut Findings) {
        // `contains` is several times faster than `match_indices`, and nearly always says no.
        for secret in self.0.iter().filter(|secret| text.contains(secret.as_str())) {
            for (start, _) in text.match_indices(secret.as_str()) {
                found.secret(start..start + secret.len());
            }
        }
    }
}
