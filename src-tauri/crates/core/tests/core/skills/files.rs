//! Skill files as people write and save them.

use super::*;

const PLAIN: &str = "---\nname: отчёт\ndescription: Сводка, 日本語 too.\ntools: [disk_status, apps_list]\noutputs:\n  \
                     - name: fan\n    type: choice\n    choices: [on, off]\n---\n\nFirst line.\nSecond line.\n";

#[tokio::test]
async fn every_shipped_skill_loads() {
    let list = Rig::granting(&[]).await.chat.skills().await.unwrap();

    assert_eq!(list.broken, []);
    let names: Vec<_> = list.skills.iter().map(|skill| skill.name.as_str()).collect();
    assert_eq!(
        names,
        ["explain-logs", "make-playlist", "node-settings", "preferences", "write-note", "write-skill"]
    );
}

#[tokio::test]
async fn a_file_gives_the_same_skill_and_prompt_however_it_was_saved() {
    let rig = Rig::granting(&[Category::System]).await;
    let utf16 = format!("\u{feff}{}", PLAIN.replace('\n', "\r\n"));
    let saved = [
        PLAIN.into(),
        format!("\u{feff}{PLAIN}").into_bytes(),
        PLAIN.replace('\n', "\r\n").into_bytes(),
        PLAIN.replace('\n', "\r").into_bytes(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("\n\n{}", PLAIN.replace("---\n", "---  \n\n").trim_end()).into_bytes(),
        PLAIN.replace("[disk_status, apps_list]", "disk_status, apps_list # reads").into_bytes(),
        PLAIN
            .replace("tools:", "license: MIT\nallowed-tools: Bash\nmetadata: { version: 2 }\ntools:")
            .into_bytes(),
    ];
    let mut seen = Vec::new();
    for bytes in saved {
        rig.put_skill("отчёт", bytes);
        rig.model.will_say(r#"{"fan": "OFF"}"#);
        let view = rig.run_skill("отчёт", "Go").await;
        seen.push((view.run.skill, view.fields, view.rows, rig.last_prompt()));
    }

    assert_eq!(seen[0].2, [values(json!({ "fan": "off" }))]);
    assert!(seen[0].3.contains("First line.\\nSecond line."));
    seen.iter().for_each(|variant| assert_eq!(*variant, seen[0]));
}

#[tokio::test]
async fn a_broken_skill_is_named_with_its_line_and_skipped() {
    let rig = Rig::granting(&[]).await;
    let cases = [
        (file("x", "title: Use when: late\n").into_bytes(), "Line 4: The front matter is not valid YAML"),
        (
            format!("\n{}", file("x", "title: A\ntools: [rm]\n")).into_bytes(),
            "Line 6: A skill cannot use \"rm\"",
        ),
        (file("x", "action: launch\n").into_bytes(), "Line 4: The `action` is copy"),
        (file("x", "outputs: [{ name: a, type: colour }]\n").into_bytes(), "Line 4: The `outputs` are"),
        (
            file("x", "outputs: [{ name: a }]\naction: { save: playlist }\n").into_bytes(),
            "Line 4: The output \"a\" is none",
        ),
        (file("y", "").into_bytes(), "Line 2: The `name` must be its folder's"),
        (b"---\nname: x\n---\n".into(), "Line 1: The front matter needs a `description`"),
        (b"---\nname: x\n".into(), "Line 1: The front matter that starts here has no closing line"),
        (b"# Just a manual\n".into(), "Line 1: The file must start"),
        (Vec::new(), "Line 1: The file must start"),
        (b"---\nname: x\ndescription: caf\xe9\n---\n".into(), "Line 3: This is not UTF-8"),
        (vec![b'-'; 1 << 20], "A skill can be 32 KiB at most"),
    ];
    rig.put_skill("sound", file("sound", ""));
    for (bytes, reason) in cases {
        rig.put_skill("x", bytes);
        let list = rig.chat.skills().await.unwrap();

        assert!(
            matches!(&list.broken[..], [it] if it.name == "x" && it.reason.starts_with(reason)),
            "{:?}",
            list.broken
        );
        assert_eq!(Vec::from_iter(list.skills.iter().filter(|it| it.own).map(|it| &it.name)), ["sound"]);
    }
    let run =
        rig.chat.start_skill_run(Some("x".into()), SkillOrigin::default(), FieldValues::new(), "Go".into());
    assert!(run.await.unwrap_err().message.contains("is broken. A skill can be 32 KiB"));
}

#[tokio::test]
async fn a_skill_under_another_file_name_is_named_with_the_right_one() {
    let rig = Rig::granting(&[]).await;
    let skills = rig.core.home().path().join("skills");
    fs::create_dir_all(skills.join("notepad")).unwrap();
    fs::write(skills.join("notepad/SKILL.md.txt"), file("notepad", "")).unwrap();
    fs::write(skills.join("loose.md"), file("loose", "")).unwrap();
    fs::write(skills.join("README.md"), "# My skills\n").unwrap();

    let broken = rig.chat.skills().await.unwrap().broken;
    let mut names: Vec<_> = broken.iter().map(|skill| skill.name.as_str()).collect();
    names.sort_unstable();
    assert_eq!(names, ["loose.md", "notepad"]);
    assert!(broken.iter().all(|skill| skill.reason.contains("must be NAME/SKILL.md")));
}

#[tokio::test]
async fn an_own_skill_replaces_a_shipped_one_until_it_is_deleted_and_both_can_be_restored() {
    let rig = Rig::granting(&[]).await;
    let text = || rig.settings.skill_text("explain-logs".into());
    let (shipped, own) = (text().await.unwrap(), file("explain-logs", ""));
    assert_eq!(rig.settings.delete_skill("explain-logs".into()).await.unwrap_err().code, ErrorCode::Invalid);

    assert!(rig.settings.save_skill(own.clone()).await.unwrap().own);
    rig.restore_latest().await;
    assert_eq!(text().await.unwrap(), shipped);

    rig.settings.save_skill(own.clone()).await.unwrap();
    rig.settings.delete_skill("explain-logs".into()).await.unwrap();
    assert_eq!(text().await.unwrap(), shipped);
    rig.restore_latest().await;
    assert_eq!(text().await.unwrap(), own);
    assert_eq!(rig.chat.complete(None, Mode::Auto, "/ex".into()).await.unwrap(), ["/explain-logs "]);
}

#[tokio::test]
async fn a_skill_is_not_saved_with_a_secret_or_outside_its_folder() {
    let rig = Rig::granting(&[]).await;
    let with_secret =
        rig.settings.save_skill(file("x", "") + "password: Tr0ub4dor-horse\n").await.unwrap_err();
    assert_eq!((with_secret.code, &with_secret.message[..6]), (ErrorCode::HoldsSecret, "Line 7"));

    assert_eq!(rig.settings.save_skill(file("../x", "")).await.unwrap_err().code, ErrorCode::Invalid);
    assert_eq!(rig.settings.delete_skill("..".into()).await.unwrap_err().code, ErrorCode::NotFound);
    assert!(!rig.core.home().path().join("skills").exists());
}
