//! The apps' part of the health check. A fault is listed once, at its root.

use futures::future::join_all;
use serde_json::json;
use skerry_diagnose::{Diagnosis, Verdict};
use skerry_nodes::{App, AppList};
use skerry_protocol::{AppState, Badge, Tone};

use super::{
    Examination, Surroundings,
    finding::{Finding, Subject},
};
use crate::tools::Context;

/// Each log is a large reply from a node that is already in trouble.
const MOST_LOGS: usize = 8;

/// Adds to `findings`, which already holds those about the machine.
pub async fn add(cx: &Context, list: &AppList, around: &Surroundings, findings: &mut Vec<Finding>) {
    let at_a_glance =
        list.apps.iter().map(|app| Examination::of(cx, app, list)).map(|exam| (exam.diagnose(around), exam));
    let mut troubled: Vec<_> = at_a_glance
        .filter(|(diagnosis, _)| !matches!(diagnosis.verdict, Verdict::Healthy | Verdict::Stopped))
        .collect();
    // The logs go to the apps whose trouble nothing else explains.
    troubled.sort_by_key(|(diagnosis, _)| (diagnosis.root.is_some(), diagnosis.verdict == Verdict::Waiting));
    let examined = join_all(troubled.into_iter().enumerate().map(|(rank, (diagnosis, exam))| async move {
        if rank >= MOST_LOGS {
            let cause =
                if diagnosis.verdict == Verdict::Unexplained { NOT_LOOKED_AT } else { &diagnosis.cause };
            return (Diagnosis { cause: cause.to_owned(), ..diagnosis }, exam);
        }
        let exam = exam.look_closer(cx).await;
        (exam.diagnose(around), exam)
    }))
    .await;

    let (own, derived): (Vec<_>, Vec<_>) =
        examined.iter().partition(|(diagnosis, _)| diagnosis.root.is_none());
    findings.extend(own.into_iter().map(|(diagnosis, exam)| finding(cx, exam, diagnosis)));
    for (diagnosis, exam) in derived {
        let culprit = exam.culprit(diagnosis);
        let root = culprit.map(|app| Subject::App(app.id.clone())).or(diagnosis.root.map(Subject::Machine));
        let stands_for_root = |finding: &Finding| {
            Some(&finding.subject) == root.as_ref()
                || culprit.is_some_and(|app| finding.holds_up.contains(&app.title))
        };
        if !findings.iter().any(stands_for_root) {
            findings.extend(culprit.and_then(|app| stopped_but_needed(cx, app)));
        }
        match findings.iter_mut().find(|finding| stands_for_root(finding)) {
            Some(root) => root.holds_up.push(exam.app.title.clone()),
            None => findings.push(finding(cx, exam, diagnosis)),
        }
    }
}

const NOT_LOOKED_AT: &str = "Its log has not been read yet.";

fn finding(cx: &Context, exam: &Examination, diagnosis: &Diagnosis) -> Finding {
    let App { id, title, .. } = &exam.app;
    let more = cx.action("Diagnose", "app_diagnose", json!({ "app": id }));
    let mut finding = Finding::new(title, exam.badge(diagnosis), &diagnosis.cause, more);
    // Advice that rests on no log is left to the full diagnosis.
    if exam.log.is_some() {
        finding.actions.extend(exam.remedy(cx, diagnosis));
    }
    Finding { subject: Subject::App(id.clone()), ..finding }
}

fn stopped_but_needed(cx: &Context, app: &App) -> Option<Finding> {
    let start = cx.action("Start", "app_start", json!({ "app": app.id }));
    let finding =
        Finding::new(&app.title, Badge::new("Stopped", Tone::Warning), "It is needed, but stopped.", start);
    (app.state == AppState::Stopped).then(|| Finding { subject: Subject::App(app.id.clone()), ..finding })
}
