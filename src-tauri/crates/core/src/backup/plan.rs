//! Reads a whole backup, changes nothing, and works out what importing it would do.

use std::{collections::BTreeMap, path::Path};

use skerry_assistant::{HarmlessPreferences, Skill, quoted, visible};
use skerry_protocol::{
    BackupCounts, ErrorCode, Fact, ImportChoices, ImportPlan, Limits, NodeMatch, Problem, Reply, Theme,
    WatchSettings,
};
use skerry_store::{NodeRecord, name_key};

use super::{Stop, entry::Entry, file::Reader, set_up::Step, vetting};
use crate::{Core, nodes::checked_name};

const MOST_NODES: usize = 200;
/// Twice what the shelf takes, since a backup holds those that it refused too.
const MOST_SKILLS: u32 = 200;

/// What the owner is shown, and the same as it is carried out.
pub struct Planned {
    pub shown: ImportPlan,
    /// By the [`name_key`] of a name in the backup.
    pub nodes: BTreeMap<String, NodeRecord>,
    pub skills: Vec<Skill>,
    /// As they were here, and as they will be.
    pub settings: (HarmlessPreferences, HarmlessPreferences),
}

#[derive(Default)]
struct Survey {
    holds: BackupCounts,
    nodes: BTreeMap<String, String>,
    settings: Option<HarmlessPreferences>,
    steps: Vec<Step>,
    skills: Vec<Skill>,
    remarks: Vec<String>,
}

impl Core {
    pub(super) fn plan(&self, path: &Path, choices: &ImportChoices, stop: &Stop) -> Reply<Planned> {
        let (mut reader, mut survey) = (Reader::open(path)?, Survey::default());
        vetting::check_times([reader.made_at]).map_err(|reason| reader.faulty(&reason))?;
        let (oldest_kept, mut too_old) = (self.assistant.store.oldest_kept(skerry_store::now())?, 0);
        while let Some(entry) = reader.next()? {
            stop.check()?;
            survey.take_note_of(&entry).map_err(|reason| reader.faulty(&reason))?;
            match entry {
                Entry::Settings(settings) if choices.settings => survey.settings = Some(settings),
                Entry::Chat(chat) if chat.last_active < oldest_kept => too_old += 1,
                Entry::SetUp(steps) => survey.steps = steps,
                Entry::Skill { name, text } if choices.skills => {
                    match self.new_skill(&text, &survey.skills) {
                        Ok(skill) => survey.skills.extend(skill),
                        Err(problem) if problem.code == ErrorCode::Invalid => survey.remarks.push(format!(
                            "The skill {} is broken, so it stays in the backup. {problem}",
                            quoted(&name)
                        )),
                        Err(problem) => return Err(problem),
                    }
                }
                _ => {}
            }
        }
        if too_old > 0 {
            survey.remarks.push(format!(
                "Your history setting sends {too_old} of these chats to the bin for their age. Keep chats for longer \
                 to have them all."
            ));
        }

        let nodes = self.match_nodes(&survey.nodes, &choices.nodes)?;
        for step in &mut survey.steps {
            step.rename_node(
                nodes.iter().map(|(key, here)| (survey.nodes[key].as_str(), here.name.as_str())),
            );
        }
        let here = HarmlessPreferences::read(&self.assistant.store)?;
        let settings = (here, survey.settings.map_or(here, |theirs| filled_in(here, theirs)));
        let done = self.set_up_steps()?;
        let is_done =
            |step: &Step| done.contains(step) || step.is_node() && nodes.contains_key(&name_key(&step.name));
        let matched = |(key, name)| NodeMatch { name, here: nodes.get(&key).map(|node| node.name.clone()) };
        let spelled_out = |skill: &Skill| {
            Fact::new(&skill.info.name, skill.text.lines().map(visible).collect::<Vec<_>>().join("\n"))
        };
        let shown = ImportPlan {
            made_at: reader.made_at,
            holds: survey.holds,
            nodes: survey.nodes.into_iter().map(matched).collect(),
            skills: survey.skills.iter().map(spelled_out).collect(),
            settings: settings.0.changes_to(settings.1),
            by_hand: survey.steps.iter().filter(|step| !is_done(step)).map(Step::instruction).collect(),
            remarks: survey.remarks,
        };
        Ok(Planned { shown, nodes, skills: survey.skills, settings })
    }

    fn match_nodes(
        &self,
        theirs: &BTreeMap<String, String>,
        chosen: &[NodeMatch],
    ) -> Reply<BTreeMap<String, NodeRecord>> {
        let ours = self.assistant.fleet.nodes()?;
        let namesake = |key: &String| Some((key.clone(), ours.named(key)?.clone()));
        let mut matched: BTreeMap<_, _> = theirs.keys().filter_map(namesake).collect();
        for NodeMatch { name, here } in chosen {
            let key = name_key(name);
            if !theirs.contains_key(&key) {
                let names = theirs.values().map(|name| quoted(name)).collect::<Vec<_>>().join(", ");
                let next =
                    if names.is_empty() { "Leave it out".into() } else { format!("Choose from {names}") };
                let message = format!("The backup has nothing from a node {}. {next}.", quoted(name));
                return Err(Problem::new(ErrorCode::NotFound, message));
            }
            match here {
                Some(here) => matched.insert(key, ours.choose(Some(here))?.clone()),
                None => matched.remove(&key),
            };
        }
        Ok(matched)
    }

    /// `None` if it is here already. One whose name is taken by another text becomes `NAME-2`.
    fn new_skill(&self, text: &str, coming: &[Skill]) -> Reply<Option<Skill>> {
        let (shelf, scrubber) = (self.assistant.skills(), &self.assistant.scrubber);
        let parse = |text: &str| {
            Skill::parse(&scrubber.secrets(text), None)
                .map_err(|reason| Problem::new(ErrorCode::Invalid, reason))
        };
        let original = parse(text)?;
        let mut skill = original.clone();
        for number in 2..=MOST_SKILLS {
            let name = &skill.info.name;
            let namesake = match coming.iter().find(|other| other.info.name == *name) {
                Some(other) => Some(other.clone()),
                None if shelf.has_own(name)? => shelf.text(name).and_then(|text| parse(&text)).ok(),
                None => return Ok(Some(skill)),
            };
            if namesake.is_some_and(|other| other.text == skill.text) {
                return Ok(None);
            }
            skill = parse(&renamed(&original.text, &format!("{}-{number}", original.info.name)))?;
        }
        Err(Problem::new(ErrorCode::Invalid, "Its name is taken, and is not on a `name:` line of its own."))
    }
}

impl Survey {
    fn take_note_of(&mut self, entry: &Entry) -> Result<(), String> {
        vetting::check(entry)?;
        entry.count_in(&mut self.holds);
        for (key, name) in entry.nodes() {
            let name = checked_name(name).map_err(|problem| problem.message)?;
            self.nodes.entry(key).or_insert_with(|| name.to_owned());
        }
        if self.nodes.len() > MOST_NODES || self.holds.skills > MOST_SKILLS {
            return Err(format!("A backup has {MOST_NODES} nodes and {MOST_SKILLS} skills at most."));
        }
        Ok(())
    }
}

fn renamed(skill: &str, name: &str) -> String {
    let line = skill.split_inclusive('\n').find(|line| line.starts_with("name:"));
    line.map_or(skill.to_owned(), |line| {
        skill.replacen(&format!("\n{line}"), &format!("\nname: {name}\n"), 1)
    })
}

/// What the owner has changed here stays.
fn filled_in(here: HarmlessPreferences, theirs: HarmlessPreferences) -> HarmlessPreferences {
    fn pick<T: PartialEq>(here: T, usual: T, theirs: T) -> T {
        if here == usual { theirs } else { here }
    }
    let (watch, limits) = (WatchSettings::default(), Limits::default());
    HarmlessPreferences {
        theme: pick(here.theme, Theme::default(), theirs.theme),
        watch: WatchSettings {
            notify: pick(here.watch.notify, watch.notify, theirs.watch.notify),
            disk_percent: pick(here.watch.disk_percent, watch.disk_percent, theirs.watch.disk_percent),
        },
        limits: Limits {
            context_tokens: pick(
                here.limits.context_tokens,
                limits.context_tokens,
                theirs.limits.context_tokens,
            ),
            rounds: pick(here.limits.rounds, limits.rounds, theirs.limits.rounds),
        },
    }
}
