//! What a model costs. Rates are the provider's floats, so they size deposits and compare providers,
//! and never enter the budget's sums.

use serde::{Deserialize, Serialize};

/// A question with one look-up: two requests that each carry the tools, and a short answer.
const QUESTION_PROMPT_TOKENS: u32 = 8000;
const QUESTION_REPLY_TOKENS: u32 = 300;
/// Catalogues follow the price of bitcoin, and ours may be some minutes old.
const DRIFT: f64 = 1.1;

/// Families whose makers document tool calls.
const CALLS_TOOLS: [&str; 14] = [
    "claude-",
    "deepseek-chat",
    "deepseek-v3",
    "gemini-2.5",
    "gemini-3",
    "glm-4.5",
    "glm-4.6",
    "gpt-4.1",
    "gpt-4o",
    "gpt-5",
    "gpt-oss",
    "kimi-k2",
    "llama-3.3",
    "qwen3",
];
const NOT_FOR_CHAT: [&str; 7] = ["audio", "embed", "image", "rerank", "search", "transcribe", "tts"];

/// One model of one provider. Rates are in sats.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub id: String,
    pub context_tokens: Option<u32>,
    pub most_reply_tokens: Option<u32>,
    pub(super) prompt_rate: f64,
    pub(super) reply_rate: f64,
    pub(super) request_rate: f64,
}

impl Offer {
    pub fn question_msat(&self) -> u64 {
        self.msat(QUESTION_PROMPT_TOKENS, QUESTION_REPLY_TOKENS, 1.0)
    }

    /// What a deposit must hold for a request of this many bytes. It is never under what the provider
    /// reserves, which is the same sum at a third of a token a byte, less a discount.
    pub fn need_msat(&self, request_bytes: usize, max_tokens: u32) -> u64 {
        self.msat(u32::try_from(request_bytes.div_ceil(3)).unwrap_or(u32::MAX), max_tokens, DRIFT).max(1)
    }

    pub(super) fn is_known_to_call_tools(&self) -> bool {
        let name = self.id.rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
        CALLS_TOOLS.iter().any(|family| name.starts_with(family))
            && !NOT_FOR_CHAT.iter().any(|word| name.contains(word))
    }

    /// The cast saturates, so an absurd rate gives a sum that no deposit can hold.
    fn msat(&self, prompt_tokens: u32, reply_tokens: u32, margin: f64) -> u64 {
        let tokens = f64::from(prompt_tokens) * self.prompt_rate + f64::from(reply_tokens) * self.reply_rate;
        ((tokens + self.request_rate) * margin * 1000.0).ceil() as u64
    }
}

#[cfg(test)]
mod tests {
    use super::Offer;

    fn owl(prompt_rate: f64) -> Offer {
        let (context_tokens, most_reply_tokens) = (Some(100_000), Some(8000));
        Offer {
            id: "owl".into(),
            context_tokens,
            most_reply_tokens,
            prompt_rate,
            reply_rate: 0.004,
            request_rate: 0.0,
        }
    }

    /// Routstr's own formula, with its tolerance of 1%.
    fn reserved_msat(bytes: usize, max_tokens: u32) -> f64 {
        let (prompt, reply) = (bytes as f64 / 3.0 * 0.001, f64::from(max_tokens) * 0.004);
        1000.0 * (0.99 * 124.0 - (0.99 * 92.0 - prompt).max(0.0) - (0.99 * 32.0 - reply).max(0.0))
    }

    #[test]
    fn a_deposit_holds_what_the_provider_reserves() {
        assert_eq!(reserved_msat(3000, 1000).round(), 5000.0);
        for (bytes, max_tokens) in [(0, 1), (3000, 1000), (20_000, 2048), (400_000, 8000)] {
            let (need, reserved) =
                (owl(0.001).need_msat(bytes, max_tokens), reserved_msat(bytes, max_tokens));
            assert!((reserved..=reserved * 1.5).contains(&(need as f64)), "{need} for {reserved}");
        }
    }

    #[test]
    fn an_absurd_rate_does_not_wrap_around() {
        assert_eq!(owl(f64::MAX).need_msat(3000, 1), u64::MAX);
    }
}
