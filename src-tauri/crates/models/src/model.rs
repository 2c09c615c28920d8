//! One model, whatever serves it.

use std::time::Duration;

use skerry_net::Deadlines;
use skerry_protocol::{Limits, LocalModelSettings, ModelInfo, Provider};

use crate::{
    Claude, Completion, LlamaModel, ModelError, Ollama, OpenAi, Prompt, reply::Incoming, retry::Failure,
};

/// For a hosted model whose server does not say.
const ASSUMED_CONTEXT_TOKENS: u32 = 32_768;
/// Every token of a prompt is paid for, so even a larger model gets no more.
const MOST_HOSTED_CONTEXT_TOKENS: u32 = 131_072;

/// Loading a model and reading the prompt can take minutes, and a tool call is silent until it is whole.
const REPLY_DEADLINES: Deadlines = Deadlines {
    first_byte: Duration::from_secs(300),
    idle: Duration::from_secs(120),
    total: Duration::from_secs(600),
};

#[derive(Debug, Clone)]
pub struct Model {
    backend: Backend,
    provider: Provider,
    info: ModelInfo,
    context_setting: u32,
    most_reply_tokens: u32,
    idle: Duration,
    deadlines: Deadlines,
}

#[derive(Debug, Clone)]
pub(crate) enum Backend {
    Ollama { server: Ollama, wire_name: String },
    Llama(LlamaModel),
    OpenAi(OpenAi),
    Claude(Claude),
}

/// One request, as a back end needs it.
pub(crate) struct Job<'a> {
    pub model: &'a ModelInfo,
    pub prompt: &'a Prompt,
    pub context_tokens: u32,
    pub reply_tokens: u32,
    pub idle: Duration,
    pub deadlines: Deadlines,
}

impl Model {
    pub(crate) fn new(backend: Backend, provider: Provider, info: ModelInfo) -> Self {
        let idle = LocalModelSettings::default().idle_time();
        Self {
            backend,
            provider,
            info,
            context_setting: Limits::default().context_tokens,
            most_reply_tokens: u32::MAX,
            idle,
            deadlines: REPLY_DEADLINES,
        }
    }

    /// The owner's setting. It does not apply where the server decides the size.
    pub fn with_context(self, tokens: u32) -> Self {
        Self { context_setting: tokens, ..self }
    }

    /// How long a local model stays in memory after a request.
    pub fn with_idle(self, idle: Duration) -> Self {
        Self { idle, ..self }
    }

    pub fn with_deadlines(self, deadlines: Deadlines) -> Self {
        Self { deadlines, ..self }
    }

    pub(crate) fn with_most_reply_tokens(self, most_reply_tokens: u32) -> Self {
        Self { most_reply_tokens, ..self }
    }

    pub fn info(&self) -> &ModelInfo {
        &self.info
    }

    pub fn provider(&self) -> Provider {
        self.provider
    }

    pub fn runs_on_this_computer(&self) -> bool {
        self.info.local && self.provider != Provider::Node
    }

    /// The prompt and the reply together.
    pub fn context_tokens(&self) -> u32 {
        match (&self.backend, self.info.context_tokens) {
            (Backend::Ollama { .. } | Backend::Llama(_), trained) => {
                trained.unwrap_or(u32::MAX).min(self.context_setting)
            }
            (_, Some(told)) => told.min(MOST_HOSTED_CONTEXT_TOKENS),
            (Backend::Claude(_), None) => MOST_HOSTED_CONTEXT_TOKENS,
            (Backend::OpenAi(_), None) if self.info.local => self.context_setting,
            (Backend::OpenAi(_), None) => ASSUMED_CONTEXT_TOKENS,
        }
    }

    /// How many tokens a prompt may take: the context size less the room kept for the reply.
    pub fn prompt_budget(&self) -> u32 {
        self.context_tokens() - self.reply_tokens()
    }

    /// Drop the future to cancel. Tools are left out for a model that has none.
    pub async fn reply(
        &self,
        prompt: &Prompt,
        on_text: &mut (dyn FnMut(&str) + Send),
    ) -> Result<Completion, ModelError> {
        let job = self.job(prompt, self.reply_tokens());
        let mut retries = 0;
        loop {
            let mut incoming = Incoming::new(on_text);
            let Err(Failure { error, retry }) = self.stream(&job, &mut incoming).await else {
                return incoming.finish();
            };
            // Text that was already shown cannot be taken back.
            let wait = retry.wait(retries).filter(|_| incoming.completion.text.is_empty());
            tokio::time::sleep(wait.ok_or(error)?).await;
            retries += 1;
        }
    }

    /// Whether a request would find the model in memory. False if the server cannot say.
    pub async fn is_loaded(&self) -> bool {
        match &self.backend {
            Backend::Ollama { server, .. } => server.has_loaded(&self.info.id, self.context_tokens()).await,
            Backend::Llama(model) => model.is_running(),
            Backend::OpenAi(_) | Backend::Claude(_) => false,
        }
    }

    /// Has the server read `prompt` into its cache. Sends nothing unless the model runs on this computer.
    pub async fn read_ahead(&self, prompt: &Prompt) -> Result<(), ModelError> {
        if !self.runs_on_this_computer() {
            return Ok(());
        }
        let read = self.stream(&self.job(prompt, 1), &mut Incoming::new(&mut |_| {})).await;
        read.map_err(|failure| failure.error)
    }

    async fn stream(&self, job: &Job<'_>, incoming: &mut Incoming<'_>) -> Result<(), Failure> {
        match &self.backend {
            Backend::Ollama { server, wire_name } => Ok(server.chat(wire_name, job, incoming).await?),
            Backend::Llama(server) => server.chat(job, incoming).await,
            Backend::OpenAi(server) => server.chat(job, incoming).await,
            Backend::Claude(server) => server.chat(job, incoming).await,
        }
    }

    pub(crate) fn job<'a>(&'a self, prompt: &'a Prompt, reply_tokens: u32) -> Job<'a> {
        let (context_tokens, deadlines) = (self.context_tokens(), self.deadlines);
        Job { model: &self.info, prompt, context_tokens, reply_tokens, idle: self.idle, deadlines }
    }

    pub(crate) fn reply_tokens(&self) -> u32 {
        // A hosted model may think first, and that counts towards its reply.
        let wanted = match self.backend {
            Backend::Claude(_) => 8192,
            Backend::OpenAi(_) if !self.info.local => 4096,
            Backend::OpenAi(_) | Backend::Ollama { .. } | Backend::Llama(_) => 1024,
        };
        wanted.min(self.context_tokens() / 4).min(self.most_reply_tokens)
    }
}

impl Job<'_> {
    pub fn has_tools(&self) -> bool {
        self.model.tools && !self.prompt.tools.is_empty()
    }
}
