use skerry_nodes::{InstalledModel, Unread};
use skerry_protocol::{Badge, Category, Icon, Item, Tone};

use crate::{
    tools::{
        About, Context, Found, Group, NoArgs, Serves, Tool, ToolError,
        service::{OLLAMA, listing},
    },
    words::{bytes, counted},
};

const ABOUT: About = About {
    name: "models_list",
    title: "List models",
    description: "The installed language models.",
    categories: &[Category::AiLocal],
    groups: &[Group::Skerry],
    serves: Serves::AnyNode,
    paged: true,
    example: "which models are installed?",
    phrasings: PHRASINGS,
};

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, _: NoArgs) -> Result<Found, ToolError> {
    let (models, noun) = if cx.is_archipelago() {
        match cx.reads(Category::AiLocal)?.models().await {
            Ok(models) => (models, "model"),
            Err(Unread::Service(outage)) => return Ok(OLLAMA.found(&cx, "Models", outage)),
            Err(Unread::Node(error)) => return Err(error.into()),
        }
    } else {
        (cx.chat_models_here().await?, "chat model")
    };
    let place = cx.place();
    if models.is_empty() {
        return Ok(Found::saying(format!("Ollama on {place} has no {noun}s. Get one with `ollama pull`.")));
    }
    let in_cloud = match models.iter().filter(|model| is_forwarded(model)).count() {
        0 => String::new(),
        count => format!(", {count} of which it passes on to its cloud"),
    };
    let sentence = format!("Ollama on {place} has {}{in_cloud}.", counted(models.len() as u64, noun));
    Ok(listing(&cx, "Models", sentence, models.iter().map(item).collect(), Vec::new()))
}

fn is_forwarded(model: &InstalledModel) -> bool {
    model.forwarded || skerry_models::is_cloud_name(&model.name)
}

fn item(model: &InstalledModel) -> Item {
    let forwarded = is_forwarded(model);
    Item {
        icon: Some(Icon::Model),
        title: model.name.clone(),
        detail: model.detail.clone(),
        // A forwarded model's size is that of its stub.
        value: model.size_bytes.filter(|_| !forwarded).map(bytes),
        badge: forwarded.then(|| Badge::new("Runs in the cloud", Tone::Warning)),
        ..Item::default()
    }
}

const PHRASINGS: &str = r"
offer: which models are installed?
topic: model|models|llm|llms|ai|llama|ollama|qwen|mistral|gemma
also: ai|local|locally|language|ollama|installed|downloaded|available|pulled|loaded|running|run|use|can|chat
  |<status>|ready|offline|large|got|sitting|choose from|pick from|hosted|set up|have|size|sizes|big|kind
any: models|llms|llm|(ai|local|ollama) model|model list|local ai|ais
ollama (list|ls|ps)
";
