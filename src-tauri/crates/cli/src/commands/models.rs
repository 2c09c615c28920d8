//! `model ...`

use indicatif::DecimalBytes;
use skerry_protocol::{ErrorCode, Everyday, Manage, ModelChoice, ModelInfo, ModelStatus, Problem, Reply};

use super::Context;
use crate::{
    args::{ModelCommand, Provider},
    readable::{Ink, Line, table_with_header},
};

pub async fn run(context: &Context<'_>, command: ModelCommand) -> Reply<()> {
    let Context { core, out, .. } = context;
    out.spinner.show("Asking Ollama");
    let status = match command {
        ModelCommand::Add { provider: Provider::Ollama, model, url, local } => {
            if local {
                require_local(&core.models(url.clone()).await?.models, &model)?;
            }
            context.expect_confirmation();
            core.choose_model(Some(ModelChoice { url, model })).await?
        }
        ModelCommand::List { url } => {
            let list = core.models(url).await?;
            out.result(&list.models, || match list.models.as_slice() {
                [] => vec![Line::new(&format!(
                    "Ollama at {} has no models. Get one with `ollama pull`.",
                    list.url
                ))],
                models => table_with_header(&["MODEL", "RUNS", "TOOLS", "SIZE"], models.iter().map(row)),
            });
            return Ok(());
        }
        ModelCommand::Status => core.model_status().await?,
        ModelCommand::Auto => core.choose_model(None).await?,
    };
    out.result(&status, || describe(&status));
    Ok(())
}

/// Checked before the choice is kept, so that a refusal changes nothing.
fn require_local(models: &[ModelInfo], id: &str) -> Reply<()> {
    let names = [id.to_owned(), format!("{id}:latest")];
    let message = match models
        .iter()
        .find(|model| names.iter().any(|name| name.eq_ignore_ascii_case(&model.id)))
    {
        Some(model) if model.local => return Ok(()),
        Some(_) => format!("{id} does not run on this computer. Choose another model, or leave out --local."),
        None => format!("The server has no model {id:?}. See `skerry model list`."),
    };
    Err(Problem::new(ErrorCode::Invalid, message))
}

fn describe(status: &ModelStatus) -> Vec<Line> {
    let mut lines = Vec::new();
    if let Some(model) = &status.active {
        let how = if status.chosen.is_some() { "your choice" } else { "picked by Skerry" };
        lines.push(
            Line::inked(&model.id, Ink::Bold).plain(&format!(" ({how}) runs ")).then(place(model)).plain("."),
        );
        if !model.tools {
            lines.push(Line::inked("It cannot call tools, so it cannot look anything up.", Ink::Warning));
        }
    }
    lines.extend(status.problem.iter().map(|problem| Line::new("No model can answer now. ").plain(problem)));
    lines
}

fn row(model: &ModelInfo) -> Vec<Line> {
    let size = model.size_bytes.map_or("-".to_owned(), |size| DecimalBytes(size).to_string());
    vec![
        Line::new(&model.id),
        place(model),
        Line::new(if model.tools { "yes" } else { "no" }),
        Line::new(&size),
    ]
}

fn place(model: &ModelInfo) -> Line {
    if model.local {
        Line::inked("on this computer", Ink::Good)
    } else {
        Line::inked("outside this computer", Ink::Warning)
    }
}
