use serde_json::json;
use skerry_protocol::{AppState, CardBody, Category};

use super::{AppArgs, condition};
use crate::{
    tools::{
        About, Context, Found, Group, Serves, Tool, ToolError,
        health::{Examination, Surroundings},
        service::{fact_records, known_facts},
    },
    words::{clipped, counted, listed},
};

const ABOUT: About = About {
    name: "app_diagnose",
    title: "Diagnose",
    description: "Why an app is down, stuck or slow, and what to do.",
    categories: &[Category::Apps],
    groups: &[Group::Apps, Group::General, Group::System, Group::Bitcoin],
    serves: Serves::AnyNode,
    paged: false,
    example: "why is APP not working?",
    phrasings: PHRASINGS,
};

/// So that all five lines and the advice fit on a model's one page.
const LINE_FOR_MODEL: usize = 500;

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, args: AppArgs) -> Result<Found, ToolError> {
    let list = cx.apps()?.list().await?;
    let exam = Examination::of(&cx, &cx.pick(&args.app, &list)?, &list);
    let services = exam.services();
    let (exam, around) = tokio::join!(exam.look_closer(&cx), Surroundings::read(&cx, &services));
    let (app, mut diagnosis) = (&exam.app, exam.diagnose(&around));
    if exam.log.is_none() && diagnosis.verdict == skerry_diagnose::Verdict::Healthy {
        diagnosis.verdict = skerry_diagnose::Verdict::Suspect;
        diagnosis.cause = "Its log could not be read, so nothing more is known.".to_owned();
        diagnosis.next_step = "Diagnose it again in a minute.".to_owned();
    }

    let mut gaps = Vec::from_iter(exam.log.is_none().then(|| "its log (could not be read)".to_owned()));
    gaps.extend(around.gaps());
    let used = |percent: f64| format!("{percent:.0}% used");
    let has_ended = matches!(app.state, AppState::Exited | AppState::Restarting);
    let facts = [
        ("Exit code", app.exit_code.filter(|_| has_ended).map(|code| code.to_string())),
        ("Last change", cx.mishap(app)),
        ("Disk", around.disk_percent().map(used)),
        ("Memory", around.memory_percent().map(used)),
        ("Log read", exam.log.as_ref().map(|log| counted(log.len() as u64, "line"))),
        ("Not checked", (!gaps.is_empty()).then(|| listed(&gaps, gaps.len()))),
    ];
    let facts = known_facts(facts);

    let sentence = format!("{} on {} is {}. {}", app.title, cx.place(), condition(app), diagnosis.cause);
    let advice = if diagnosis.restart_advised { "advised" } else { "not advised" };
    let mut records = vec![format!("Next step: {}", diagnosis.next_step), format!("A restart is {advice}.")];
    records.extend(fact_records(&facts));
    records.extend(diagnosis.evidence.iter().map(|line| format!("Log: {}", clipped(line, LINE_FOR_MODEL))));

    let mut actions = Vec::from_iter(exam.remedy(&cx, &diagnosis));
    actions.extend(exam.log.is_some().then(|| cx.action("Logs", "app_logs", json!({ "app": app.id }))));
    let body = CardBody::Diagnosis {
        status: exam.badge(&diagnosis),
        cause: diagnosis.cause,
        evidence: diagnosis.evidence,
        next_step: diagnosis.next_step,
        restart_advised: diagnosis.restart_advised,
        facts,
    };
    Ok(Found { sentence, card: Some(cx.card(&app.title, body, actions)), records, show: None })
}

const PHRASINGS: &str = r"
offer: why is APP not working?|diagnose APP
topic: <known_app>
hint: <trouble>|<problem>|why|diagnose|troubleshoot|fix
<probe> = diagnose|troubleshoot|debug|investigate|diagnosis|diagnostics|diagnostic|look into|figure out
  |work out|dig into
also: why|how come|<problem>|<duration>|<degree>|<probe>|<down>|seems|seem|looks|looks like|think|something
  |anything|going on|happening|happened|up|gives|help|cause|causing|reason|deal|wtf|hell|heck|ideas|clue
  |no idea|not sure|went|gone|run|and|feels|<trouble>|page|ui|web|<machine> says|still|keep|keeps|this time
  |going wrong|what gives|now what|sure|any (clue|ideas)|take look|help
any: <app> + <trouble>|<problem>|<probe>|<unreachable>|errors
any: <app> + why|how come + <down>|restart|reboot|disappear|stop|go down|went down|quit|exit|restarting
  |shut down|red|crash
any: <app> + what is (up|going on|happening) with|what happened (to|with)|something is (up|off) with|wtf
any: <app> (is|went|seems|looks|has been|seems to be) [still] (down|dead|offline)
any: <app> + (is|does|will|did|can|has) not + <failing>
# Nobody can list every symptom. Beside an app and a sign of trouble, other words are taken as one.
<not_a_symptom> = not (<broken>|<problem>|<down>)|fixed|fine|works|if|unless|until|once|before|otherwise|only
  |except|instead|<retraction>|<known_app>|<secret>|restart|reboot|bounce|stop|kill|shut|turn|install
  |uninstall|update|upgrade|remove|delete|fix|should|than|compare|explain|mean|means|write|draft|summarize
  |summarise|log|logs|how (do|can|to)|need|needs|better|important|useful|popular|called|installed|would
  |normal|usually|which|or|tomorrow|later|safe|risk|prevent|avoid|wish|hope|used to
any: <named_app> + <trouble>|<unreachable>|<probe>|what is (wrong|going on|up|happening|matter|problem)
  |what happened|any (idea|ideas|clue) [why]|is (down|dead)|error
  ~ {_:other-<not_a_symptom>}
any: <named_app> (will|does|can|has) not|why (is|does|will|did|has|can) (not <named_app>|<named_app> not)
  ~ {_:other-<not_a_symptom>}
any: why + <named_app> + (using|eating|hogging|taking) [up] [so much|all] (<cpu>|<memory>)
what (killed|broke|crashed|stopped|took down|is (breaking|killing|crashing|holding up|blocking
  |slowing [down])) <app>
what went wrong @it=yes
";
