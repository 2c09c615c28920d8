//! Scores each distinct message by its rarity, its wording and the company that it keeps.

use std::collections::HashSet;

use super::{
    rarity::{Baseline, is_regular},
    template::{self, Template, Word},
    wording::{Level, Wording},
};

/// How many messages to each side are a line's company. Stack frames are not counted.
const REACH: usize = 6;
/// Each step away from a line lowers a neighbour's weight by this factor.
const FADING: f32 = 0.8;
/// Only a message's last occurrences are looked at, which bounds the work.
const OCCURRENCES_WEIGHED: usize = 12;
const RECENT_LINES: usize = 40;

pub struct Scored {
    /// The occurrence to show.
    pub at: usize,
    pub last: usize,
    pub count: usize,
    pub score: f32,
    pub wording: Wording,
    pub is_routine: bool,
    pub rarity: f32,
    /// Comes round after the same number of lines each time.
    pub is_regular: bool,
    /// From 0 to 1: how unusual its neighbours usually are.
    pub novelty: f32,
    pub is_recent: bool,
    words: Vec<Word>,
}

struct Message {
    template: Template,
    wording: Wording,
    /// 1 for a message seen in one place, 0 for routine.
    rarity: f32,
}

/// What surrounds one occurrence.
#[derive(Clone, Copy, Default)]
struct Company {
    /// From 0 to 1: how unusual its neighbours are.
    novelty: f32,
    /// From 0 to 1: how alarming the worst of those is.
    alarm: f32,
    /// The last thing said before a shutdown, an error or the end of the burst, or after a traceback.
    is_last_word: bool,
}

struct Layout<'a> {
    messages: &'a [Message],
    /// The line and the message of everything but stack frames, in order.
    spoken: Vec<(usize, usize)>,
}

pub fn lines(log: &[String]) -> Vec<Scored> {
    let templates = template::group(log);
    let baseline = Baseline::of(&templates, log.len());
    let message = |template: Template| {
        let last = template.lines[template.lines.len() - 1];
        let previous = last.checked_sub(1).map_or("", |at| &log[at]);
        let rarity = baseline.rarity(&template.lines);
        Message { wording: Wording::of(&log[last], previous), template, rarity }
    };
    let messages: Vec<_> = templates.into_iter().map(message).collect();
    let everyday_words: HashSet<Word> = messages
        .iter()
        .filter(|message| message.rarity == 0.0)
        .flat_map(|message| message.template.words.iter().copied())
        .collect();

    let layout = Layout::of(&messages);
    let settings: Vec<_> = (0..messages.len()).map(|index| layout.setting(index)).collect();
    let scored = |(Message { template, wording, rarity }, (at, company)): (Message, (usize, Company))| {
        let new_words = template.words.iter().filter(|word| !everyday_words.contains(word)).count();
        let specificity = new_words.min(8) as f32 / 8.0;
        let content = 1.0 + wording.alarm() + specificity + if company.is_last_word { 1.2 } else { 0.0 };
        let is_recent = template.lines[template.lines.len() - 1] + RECENT_LINES >= log.len();
        let setting = 1.0 + 1.2 * company.novelty + if is_recent { 0.3 } else { 0.0 };
        // A message that recurs alone is background. One that recurs in company is a crash loop.
        let standing = 0.12 + 0.88 * rarity.powf(1.3 - company.novelty);
        Scored {
            at,
            last: template.lines[template.lines.len() - 1],
            count: template.lines.len(),
            score: (content + 1.5 * company.alarm) * setting * standing * wording.relevance(),
            is_routine: rarity == 0.0,
            rarity,
            is_regular: is_regular(&template.lines),
            is_recent,
            novelty: company.novelty,
            wording,
            words: template.words,
        }
    };
    messages.into_iter().zip(settings).map(scored).collect()
}

impl Scored {
    /// The share of its words that `other` has too.
    pub fn shares_with(&self, other: &Self) -> f32 {
        self.words.iter().filter(|word| other.words.contains(word)).count() as f32
            / self.words.len().max(1) as f32
    }
}

impl<'a> Layout<'a> {
    fn of(messages: &'a [Message]) -> Self {
        let mut spoken: Vec<_> = (messages.iter().enumerate())
            .filter(|(_, message)| !message.wording.is_frame)
            .flat_map(|(index, message)| message.template.lines.iter().map(move |line| (*line, index)))
            .collect();
        spoken.sort_unstable();
        Self { messages, spoken }
    }

    /// The occurrence in the most unusual company, and the company that the message usually keeps.
    fn setting(&self, index: usize) -> (usize, Company) {
        let lines = &self.messages[index].template.lines;
        let weighed = &lines[lines.len().saturating_sub(OCCURRENCES_WEIGHED)..];
        let (mut shown, mut most_novel, mut usual) = (lines[0], 0.0, Company::default());
        for &line in weighed {
            let company = self.company(line, index);
            usual.novelty += company.novelty / weighed.len() as f32;
            usual.alarm += company.alarm / weighed.len() as f32;
            if company.novelty >= most_novel * 0.8 {
                (shown, usual.is_last_word) = (line, company.is_last_word);
            }
            most_novel = company.novelty.max(most_novel);
        }
        (shown, usual)
    }

    fn company(&self, line: usize, own: usize) -> Company {
        let Ok(place) = self.spoken.binary_search(&(line, own)) else { return Company::default() };
        let neighbour = |offset: isize| self.spoken.get(place.checked_add_signed(offset)?).copied();
        let (mut novelty, mut alarm) = (0.0, 0.0_f32);
        for step in 1..=REACH as isize {
            let nearness = FADING.powi(step as i32 - 1);
            for (_, index) in [neighbour(-step), neighbour(step)].into_iter().flatten() {
                let Message { rarity, wording, .. } = &self.messages[index];
                let presence = rarity.sqrt() * nearness;
                novelty += presence * if index == own { 0.6 } else { 1.0 };
                if index != own {
                    alarm = alarm.max(presence * (wording.alarm() * wording.relevance() / 5.0).min(1.0));
                }
            }
        }
        let is_unusual =
            |offset| neighbour(offset).is_some_and(|(_, index)| self.messages[index].rarity > 0.0);
        let next = neighbour(1).map(|(_, index)| &self.messages[index].wording);
        let before_error = is_unusual(1)
            && next.is_some_and(|next| next.level >= Level::Error)
            && self.messages[own].wording.level <= Level::Unmarked;
        let ends_burst = is_unusual(-1) && !is_unusual(1);
        let before_shutdown = is_unusual(1) && next.is_some_and(Wording::is_boilerplate);
        let after_frames = neighbour(-1).is_some_and(|(previous, _)| line - previous > 2)
            && self.messages[own].wording.level > Level::Info;
        Company {
            novelty: (novelty / 2.5).min(1.0),
            alarm,
            is_last_word: ends_burst || before_shutdown || before_error || after_frames,
        }
    }
}
