use serde_json::json;
use skerry_models::{
    Claude, Completion, Model, ModelError, Ollama, OpenAi, Prompt, PromptMessage, Server, ToolSpec,
};
use skerry_net::Outside;
use skerry_protocol::{Provider, ToolCall};
use skerry_testkit::{Script, ScriptedModel, SimModel};

pub const KEY: &str = "sk-test-51c2";

pub struct Rig {
    pub server: ScriptedModel,
    pub model: Model,
    pub prompt: Prompt,
    pub streamed: Vec<String>,
}

impl Rig {
    pub async fn new(provider: Provider) -> Self {
        Self::with(provider, SimModel::chat(ScriptedModel::MODEL)).await
    }

    pub async fn with(provider: Provider, model: SimModel) -> Self {
        let server = ScriptedModel::start();
        server.set_models([model.clone()]);
        server.require_key(KEY);
        let client = client(provider, &server.url(), KEY);
        let model = client.model(&client.vet(&model.name).await.unwrap()).await.unwrap();
        Self { server, model, prompt: prompt(), streamed: Vec::new() }
    }

    pub async fn reply(&mut self, script: Script) -> Result<Completion, ModelError> {
        self.server.will(script);
        self.model.reply(&self.prompt, &mut |text| self.streamed.push(text.to_owned())).await
    }

    /// Puts a reply's calls into the prompt, each with a result.
    pub fn carry_on(&mut self, completion: Completion) {
        for (call, replay) in completion.calls {
            let (id, tool) = (format!("c{}", self.prompt.messages.len()), call.tool.clone());
            self.prompt.messages.push(PromptMessage::Call { id: id.clone(), call, replay });
            self.prompt.messages.push(PromptMessage::ToolResult { call_id: id, tool, text: "41 GB".into() });
        }
    }
}

pub fn client(provider: Provider, url: &str, key: &str) -> Server {
    let (key, outside) = (key.into(), Outside::default());
    match provider {
        Provider::Claude => Server::Claude(Claude::at(Some(url), &key, &outside).unwrap()),
        Provider::Openai => Server::OpenAi(OpenAi::at(Some(url), Some(&key), Some(&outside)).unwrap()),
        _ => Server::Ollama(Ollama::at(Some(url)).unwrap()),
    }
}

pub fn disk_call() -> ToolCall {
    ToolCall::new("disk", json!({ "path": "/" }))
}

pub fn calling_disk() -> Script {
    Script::new().call("disk", disk_call().args)
}

pub fn calls(completion: &Completion) -> Vec<ToolCall> {
    completion.calls.iter().map(|(call, _)| call.clone()).collect()
}

fn prompt() -> Prompt {
    Prompt {
        system: "Be brief.".into(),
        tools: vec![ToolSpec {
            name: "disk".into(),
            description: "Free space".into(),
            schema: json!({ "type": "object" }),
        }],
        messages: vec![
            PromptMessage::User("Disk free?".into()),
            PromptMessage::Call { id: "c1".into(), call: disk_call(), replay: None },
            PromptMessage::ToolResult { call_id: "c1".into(), tool: "disk".into(), text: "41 GB".into() },
        ],
        must_answer: false,
        shape: None,
    }
}
