use serde_json::json;
use skerry_core::Caller;
use skerry_models::{Catalog, Hardware};

use super::*;

#[test]
fn the_recommendation_fits_in_memory_and_is_at_most_4b_without_a_gpu() {
    const GIB: u64 = 1 << 30;
    let catalog = Catalog::bundled();
    let recommended = |memory_bytes, gpu_bytes| {
        catalog.recommended(&Hardware { memory_bytes, gpu_bytes }).map(|entry| entry.id.as_str())
    };
    assert_eq!(recommended(2 * GIB, None), None);
    assert_eq!(recommended(4 * GIB, None), Some("qwen3-1.7b"));
    assert_eq!(recommended(7 * GIB, None), Some("qwen3-4b"));
    assert_eq!(recommended(128 * GIB, None), Some("qwen3-4b"));
    assert_eq!(recommended(16 * GIB, Some(GIB / 2)), Some("qwen3-4b"));
    assert_eq!(recommended(8 * GIB, Some(12 * GIB)), Some("qwen3-4b"));
    assert_eq!(recommended(16 * GIB, Some(8 * GIB)), Some("qwen3-8b"));
}

#[tokio::test]
async fn a_signed_catalog_wins_until_it_is_altered() {
    let local = Local::start().await;
    let signed = local.catalog().await;
    assert_eq!((signed.models.len(), signed.source.is_some(), signed.refused), (1, true, None));

    local
        .host
        .put("catalog.json", json!({ "models": [local.host.put_model("cuckoo", b"GGUF")] }).to_string());
    let fallen_back = local.catalog().await;
    assert_eq!((fallen_back.models[0].id.as_str(), fallen_back.source), ("qwen3-1.7b", None));
    assert!(fallen_back.refused.unwrap().contains("signature does not match"));
    let install = local.rig.settings.install_model(Some("cuckoo".into())).await;
    assert_refused(install, ErrorCode::NotFound, "Choose from: qwen3-1.7b");
}

#[tokio::test]
async fn even_a_signed_catalog_cannot_name_a_path_or_another_registry() {
    let local = Local::start().await;
    for (field, value) in
        [("id", "../skerry.db"), ("sha256", "../x"), ("ollama_tag", "a.example/b:c"), ("url", "file:///m")]
    {
        let mut entry = local.wren.clone();
        entry[field] = value.into();
        local.publish(&[entry]).await;
        assert!(local.catalog().await.refused.unwrap().contains(&format!("has a bad {field}")));
    }
}

#[tokio::test]
async fn bad_settings_are_refused_and_change_nothing() {
    let local = Local::start().await;
    let before = local.rig.settings.local_model_settings().await.unwrap();
    let source = before.catalog.clone().unwrap();
    let with_catalog = |catalog| LocalModelSettings { catalog: Some(catalog), ..before.clone() };
    let with_program = |program| LocalModelSettings { program: Some(program), ..before.clone() };
    for (settings, words) in [
        (LocalModelSettings { idle_minutes: 0, ..before.clone() }, "1 to 1440"),
        (with_program(local.llama.model_file("a.gguf", "")), "not a program"),
        (with_program("sh".into()), "full path"),
        (with_catalog(CatalogSource { url: "catalog.json".into(), ..source.clone() }), "address"),
        (with_catalog(CatalogSource { public_key: "RW".into(), ..source.clone() }), "public key"),
    ] {
        assert_refused(local.set(|_| settings).await, ErrorCode::Invalid, words);
    }
    assert_eq!(local.rig.settings.local_model_settings().await.unwrap(), before);
}

#[tokio::test]
async fn under_the_desktop_the_command_line_downloads_and_starts_nothing_without_a_yes() {
    let local = Local::around(Rig::desktop(&[]).await).await;
    let command = local.rig.core.door(Caller::CommandLine);
    let other = LlamaStandIn::install();
    let settings = LocalModelSettings { program: Some(other.program()), ..Default::default() };

    let (install, _) = tokio::join!(command.install_model(None), local.rig.answer(false));
    let (file, _) =
        tokio::join!(command.add_model_file(other.model_file("a.gguf", "")), local.rig.answer(false));
    let (program, asked) = tokio::join!(command.set_local_model_settings(settings), local.rig.answer(false));

    assert_eq!(
        [install.unwrap_err().code, file.unwrap_err().code, program.unwrap_err().code],
        [ErrorCode::Declined; 3]
    );
    assert!(asked.values[0].value.contains(&other.program()));
    assert_eq!((local.host.starts().len(), local.llama.starts().len()), (0, 0));
}
