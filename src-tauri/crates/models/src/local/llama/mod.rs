//! The llama-server that Skerry starts. Only a request to the model starts it.

mod keeper;
#[cfg_attr(windows, path = "pipes_windows.rs")]
mod pipes;
mod supervisor;

use std::{
    env,
    path::{Path, PathBuf},
    time::Duration,
};

use skerry_net::NetError;
use skerry_protocol::{ModelInfo, Provider};

pub use supervisor::LlamaServer;

use self::supervisor::{Launch, Lease};
use super::{LocalError, gguf};
use crate::{
    Model, ModelError, OpenAi,
    error::quotable,
    model::{Backend, Job},
    reply::{BROKE_OFF, Incoming, count},
    retry::{Failure, Retry},
};

const PROGRAM: &str = "llama-server";
/// An app that is started from a menu gets a `PATH` without these.
const HOMEBREW_FOLDERS: [&str; 3] = ["/opt/homebrew/bin", "/usr/local/bin", "/home/linuxbrew/.linuxbrew/bin"];

/// One slot, so that the whole context is one chat's. The prompt cache would otherwise take up to 8 GiB.
const FIXED_ARGUMENTS: [&str; 7] =
    ["--jinja", "--parallel", "1", "--cache-ram", "512", "--no-webui", "--no-slots"];

/// A GGUF file and the program that runs it.
#[derive(Debug, Clone)]
pub struct LlamaModel {
    server: LlamaServer,
    program: PathBuf,
    file: String,
}

/// `chosen` is the owner's setting.
pub fn find_program(chosen: Option<&str>) -> Result<PathBuf, LocalError> {
    let Some(path) = chosen else {
        let in_homebrew =
            || which::which_in_global(PROGRAM, env::join_paths(HOMEBREW_FOLDERS).ok()).ok()?.next();
        return which::which(PROGRAM).ok().or_else(in_homebrew).ok_or(LocalError::NoProgram);
    };
    let found = which::which(path).ok().filter(|_| Path::new(path).is_absolute());
    found.ok_or_else(|| LocalError::NotAProgram(quotable(path)))
}

impl LlamaModel {
    /// Checks that the file and the program are there, and starts nothing. `file` is absolute.
    pub fn new(server: &LlamaServer, chosen_program: Option<&str>, file: &str) -> Result<Self, LocalError> {
        gguf::check(Path::new(file))?;
        Ok(Self { server: server.clone(), program: find_program(chosen_program)?, file: file.to_owned() })
    }

    /// Loads it, which is the only proof that it runs, and asks the server what it can do.
    pub async fn vet(&self, id: &str, context_tokens: u32, idle: Duration) -> Result<ModelInfo, ModelError> {
        let (_lease, server) = self.serve(context_tokens, idle).await?;
        let hosted = &server.hosted;
        let look_up = async |path| match hosted.get(path).await? {
            Ok(response) => hosted.json(response).await,
            Err(refusal) => Err(hosted.explain(refusal).error),
        };
        let (models, props) = (look_up("/models").await?, look_up("/../props").await?);
        let meta = &models["data"][0]["meta"];
        Ok(ModelInfo {
            id: id.to_owned(),
            local: true,
            // Older builds do not say.
            tools: props["chat_template_caps"]["supports_tool_calls"].as_bool().unwrap_or(true),
            size_bytes: meta["size"].as_u64(),
            context_tokens: count(&meta["n_ctx_train"]).filter(|&tokens| tokens > 0),
        })
    }

    pub(crate) fn is_running(&self) -> bool {
        self.server.is_running()
    }

    pub fn model(self, vetted: ModelInfo) -> Model {
        Model::new(Backend::Llama(self), Provider::LlamaServer, vetted)
    }

    pub(crate) async fn chat(&self, job: &Job<'_>, incoming: &mut Incoming<'_>) -> Result<(), Failure> {
        let (_lease, server) = self.serve(job.context_tokens, job.idle).await?;
        server.chat(job, incoming).await.map_err(|failure| {
            let has_crashed = failure.error == BROKE_OFF
                || matches!(
                    failure.error,
                    ModelError::Offline { .. } | ModelError::Interrupted(NetError::Broken)
                );
            // The next try starts it again.
            if has_crashed {
                Failure { error: LocalError::Crashed.into(), retry: Retry::WithBackoff }
            } else {
                failure
            }
        })
    }

    async fn serve(&self, context_tokens: u32, idle: Duration) -> Result<(Lease, OpenAi), ModelError> {
        let metadata = gguf::check(Path::new(&self.file))?;
        let context_tokens = context_tokens.to_string();
        let arguments =
            ["--model", &self.file, "--ctx-size", &context_tokens].into_iter().chain(FIXED_ARGUMENTS);
        let launch = Launch {
            program: self.program.clone(),
            arguments: arguments.map(str::to_owned).collect(),
            file_version: format!("{:?}", (metadata.len(), metadata.modified().ok())),
        };
        let (lease, ticket) = self.server.lease(&launch, idle).await?;
        Ok((lease, OpenAi::at(Some(supervisor::address(&ticket).as_str()), Some(&ticket.key), None)?))
    }
}
