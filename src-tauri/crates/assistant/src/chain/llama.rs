//! Links to the llama-server that Skerry starts. Such a link's `url` is the path of its GGUF file.

use std::time::Duration;

use skerry_models::LlamaModel;
use skerry_protocol::Reply;
use skerry_store::Preference;

use super::Models;

impl Models {
    /// Checks that the file and the program are there, and starts nothing.
    pub fn llama_model(&self, file: &str) -> Reply<LlamaModel> {
        let program = self.store.preference(Preference::LOCAL_MODEL)?.program;
        Ok(LlamaModel::new(&self.llama_server, program.as_deref(), file)?)
    }

    pub fn idle_time(&self) -> Reply<Duration> {
        Ok(self.store.preference(Preference::LOCAL_MODEL)?.idle_time())
    }
}
