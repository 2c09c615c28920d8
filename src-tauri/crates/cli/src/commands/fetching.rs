//! `media --save` and `media --buy`

use std::{path::Path, time::Duration};

use skerry_core::bytes;
use skerry_protocol::{ContentItem, ErrorCode, Everyday, Manage, MediaRef, Problem, Reply, SaveState};

use super::Context;

const POLL: Duration = Duration::from_millis(100);

pub async fn save(context: &Context<'_>, found: &[ContentItem], folder: &Path) -> Reply<()> {
    let (Context { core, out, .. }, media) = (context, only_one(found)?);
    let folder = folder.canonicalize().ok().and_then(|folder| folder.into_os_string().into_string().ok());
    let folder =
        folder.ok_or_else(|| Problem::new(ErrorCode::NotFound, "There is no such folder. Make it first."))?;
    context.expect_confirmation();
    let id = core.save_media_into(media, folder.clone()).await?;
    loop {
        let save = core.saves().await?.into_iter().find(|save| save.id == id);
        let save = save.ok_or_else(|| Problem::new(ErrorCode::Cancelled, "Saving was stopped."))?;
        match save.state {
            SaveState::Running { progress } => {
                out.spinner.show(&format!(
                    "Saving: {} of {}",
                    bytes(progress.bytes),
                    bytes(progress.total_bytes)
                ));
            }
            SaveState::Stopped { problem } => return Err(problem),
            SaveState::Saved => {
                let path = Path::new(&folder).join(save.file_name).display().to_string();
                out.sentence(&serde_json::json!({ "path": path }), &format!("Saved {path}"));
                return Ok(());
            }
        }
        tokio::time::sleep(POLL).await;
    }
}

pub async fn buy(Context { core, out, .. }: &Context<'_>, found: &[ContentItem]) -> Reply<()> {
    core.offer_purchase(only_one(found)?).await?;
    out.sentence(&found[0], "The offer is in Skerry's settings window, under Purchases.");
    Ok(())
}

fn only_one(found: &[ContentItem]) -> Reply<MediaRef> {
    let (code, message) = match found {
        [ContentItem { media: Some(media), .. }] => return Ok(media.clone()),
        [_] => (ErrorCode::Invalid, "That film plays only in IndeeHub. Open it there.".to_owned()),
        [] => (ErrorCode::NotFound, "Nothing was found. Try other words.".to_owned()),
        _ => (ErrorCode::Invalid, format!("{} items were found. Add words until one is left.", found.len())),
    };
    Err(Problem::new(code, message))
}
