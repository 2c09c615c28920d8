//! Small files that would keep their real parser busy for ever, or fill the memory.

use std::{fs, time::Duration};

use serde_json::json;

use super::{QUICKLY, finish, run};
use crate::harness::Rig;

/// A page that draws a form twice, which draws the next one twice, and so on.
fn ever_doubling_pdf() -> String {
    const FIRST_FORM: usize = 5;
    const LAST_FORM: usize = 60;
    let resources = |form: usize| format!("/Resources << /XObject << /Next {form} 0 R >> >>");
    let stream = |about: &str, drawn: &str| {
        format!("<< {about} /Length {} >>\nstream\n{drawn}\nendstream", drawn.len())
    };
    let form = |about: &str, drawn| stream(&format!("/Subtype /Form /BBox [0 0 9 9] {about}"), drawn);
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>".to_owned(),
        format!(
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 9 9] /Contents 4 0 R {} >>",
            resources(FIRST_FORM)
        ),
        stream("", "/Next Do"),
    ];
    objects.extend((FIRST_FORM..LAST_FORM).map(|number| form(&resources(number + 1), "/Next Do /Next Do")));
    objects.push(form("", "q Q"));

    let (mut pdf, mut table) = ("%PDF-1.4\n".to_owned(), String::new());
    for (object, number) in objects.iter().zip(1..) {
        table += &format!("{:010} 00000 n \n", pdf.len());
        pdf += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let (size, start) = (objects.len() + 1, pdf.len());
    format!(
        "{pdf}xref\n0 {size}\n0000000000 65535 f \n{table}trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{start}\n%%EOF\n"
    )
}

/// Each row is filled up to the header's width.
fn wide_table(rows: usize) -> String {
    format!("<table><tr>{}{}</table>", "<th>a".repeat(50_000), "<tr><td>b".repeat(rows))
}

#[tokio::test]
async fn a_runaway_document_is_stopped_at_its_limit_and_costs_only_itself() {
    let (rig, scratch) = (Rig::fresh().await, tempfile::tempdir().unwrap());
    let folder = scratch.path().join("Papers");
    fs::create_dir(&folder).unwrap();
    let files = [
        ("doubling.pdf", ever_doubling_pdf(), "takes over 30 seconds"),
        ("swelling.html", wide_table(50_000), "within 1 GiB of memory"),
        ("wordy.html", wide_table(150), "more than 16 MiB of text"),
    ];
    files.iter().for_each(|(name, content, _)| fs::write(folder.join(name), content).unwrap());
    fs::write(folder.join("good.csv"), "Item,Place\nImpeller,Engine room\n").unwrap();
    rig.desk.skerry(&["grant", "files"]);

    // The reader's own cap is what is tried here.
    let mut add = rig.desk.built("skerry");
    add.args(["folder", "add"]).arg(&folder);
    let added = finish(add.into()).await.within(Duration::from_secs(30) + QUICKLY);
    for (name, _, limit) in files {
        assert!(added.printed.lines().any(|line| line.contains(name) && line.contains(limit)), "{added:?}");
    }
    run(&rig, &["documents", "search", "impeller"]).await.says(0, "Engine room").within(QUICKLY);

    fs::File::create(folder.join("huge.txt")).unwrap().set_len(10 << 30).unwrap();
    let path = json!({ "path": "Papers/huge.txt" }).to_string();
    run(&rig, &["call", "file_read", &path]).await.says(1, "larger than 16 MiB").within(QUICKLY);
}
