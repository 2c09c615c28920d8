//! Cards as aligned text.

use skerry_protocol::{
    AppTile, Badge, Card, CardBody, Cell, Fact, Gauge, Icon, Item, Millis, Passage, Series, Unit,
};

use super::{Ink, Line, hints, local_time, table, table_with_header};

const GAUGE_WIDTH: usize = 20;
const CELL_BAR_WIDTH: usize = 10;
const SPARKLINE_WIDTH: usize = 48;
const SPARKS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// What a card adds to the sentence that came before it.
pub fn card(card: &Card) -> Vec<Line> {
    let node = card.node.as_deref();
    let body = match &card.body {
        CardBody::Figures { status, gauges, facts } => figures(status.as_ref(), gauges, facts),
        CardBody::Table { columns, rows } => {
            table_with_header(columns, rows.iter().map(|row| row.iter().map(cell).collect()))
        }
        CardBody::Chart { unit, times, series } => chart(*unit, times, series),
        CardBody::Apps { apps } => table(apps.iter().map(app_row).collect()),
        CardBody::Log { lines, .. } => lines.iter().map(|line| Line::new(line)).collect(),
        CardBody::Link { url } => vec![Line::new(url)],
        CardBody::List { items, more } => list(items, *more),
        CardBody::Passages { passages, files, more } => {
            passages.iter().flat_map(passage).chain(list(files, *more)).collect()
        }
        CardBody::Text { text }
        | CardBody::Document { text, .. }
        | CardBody::Manual { markdown: text, .. } => {
            text.lines().map(Line::new).chain(next_steps(card)).collect()
        }
        CardBody::Diagnosis { status, evidence, facts, next_step, .. } => {
            let evidence = evidence.iter().map(|line| Line::inked("│ ", Ink::Dim).plain(line));
            figures(Some(status), &[], facts)
                .into_iter()
                .chain(evidence)
                .chain([Line::inked(next_step, Ink::Bold)])
                .chain(next_steps(card))
                .collect()
        }
        CardBody::Receipt { .. } => return next_steps(card).into_iter().map(Line::indented).collect(),
        CardBody::OtherMode { .. } => {
            return vec![Line::inked("Ask again with --mode auto", Ink::Bold).indented()];
        }
        CardBody::Closed { category, needs, shares } => {
            return vec![
                Line::inked(&format!("It shares: {shares}"), Ink::Dim).indented(),
                Line::inked(&hints::grant_command(*category, *needs, node), Ink::Bold).indented(),
            ];
        }
    };
    if body.is_empty() {
        return body;
    }
    let title = Line::inked(&card.title, Ink::Bold)
        .ink(&node.map(|node| format!(" · {node}")).unwrap_or_default(), Ink::Dim);
    let title = title
        .ink(&card.as_of.map(|at| format!(" · as of {}", local_time(at))).unwrap_or_default(), Ink::Warning);
    [Line::default(), title].into_iter().chain(body.into_iter().map(Line::indented)).collect()
}

/// The card's buttons, as commands.
fn next_steps(card: &Card) -> Vec<Line> {
    let rows = card.actions.iter().filter_map(|action| {
        let command = hints::command_for(&action.input, card.node.as_deref())?;
        Some(vec![Line::inked(&action.label, Ink::Dim), Line::new(&command)])
    });
    table(rows.collect())
}

/// With the link that a model's answer cites it by, and the arguments that read on from it.
fn passage(Passage { snippet, citation, .. }: &Passage) -> [Line; 2] {
    let spot = citation.spot.as_ref().map(|spot| format!("{spot}, ")).unwrap_or_default();
    let place = format!("  {spot}offset {}, {}", citation.offset, citation.link);
    let inks = [Ink::Plain, Ink::Warning].into_iter().cycle();
    let words = snippet.iter().zip(inks).fold(Line::default(), |line, (piece, ink)| line.ink(piece, ink));
    [Line::inked(&citation.path, Ink::Bold).ink(&place, Ink::Dim), words.indented()]
}

fn list(items: &[Item], more: u32) -> Vec<Line> {
    let head = |item: &Item| {
        let slash = if item.icon == Some(Icon::Folder) { "/" } else { "" };
        let cells = [
            Some(Line::new(&item.title).plain(slash)),
            item.value.as_deref().map(Line::new),
            item.percent.map(|percent| bar(percent, CELL_BAR_WIDTH, Ink::Plain)),
            item.badge.as_ref().map(badge),
            item.at.map(|at| Line::inked(&local_time(at), Ink::Dim)),
        ];
        Vec::from(cells.map(Option::unwrap_or_default))
    };
    let rows = table(items.iter().map(head).collect()).into_iter().zip(items).flat_map(|(head, item)| {
        let below = item.detail.iter().chain(&item.link).map(|text| Line::inked(text, Ink::Dim).indented());
        // A manual's hit is of no use without the way to read it.
        let reads = item.actions.iter().filter(|_| item.icon == Some(Icon::Manual));
        let commands = reads.filter_map(|action| hints::command_for(&action.input, None));
        [head].into_iter().chain(below).chain(commands.map(|command| Line::new(&command).indented()))
    });
    rows.chain((more > 0).then(|| Line::inked(&format!("and {more} more"), Ink::Dim))).collect()
}

fn figures(status: Option<&Badge>, gauges: &[Gauge], facts: &[Fact]) -> Vec<Line> {
    let row = |label: &str, value: Line| vec![Line::inked(label, Ink::Dim), value];
    let status = status.map(|status| row("Status", badge(status)));
    let gauges = gauges.iter().map(|Gauge { label, percent, detail, tone }| {
        let reading = percent.map_or_else(
            || Line::new("unknown"),
            |percent| bar(percent, GAUGE_WIDTH, (*tone).into()).plain(&format!(" {:3.0}%", whole(percent))),
        );
        row(label, reading.plain("  ").plain(detail))
    });
    let facts = facts.iter().map(|fact| row(&fact.label, Line::new(&fact.value)));
    table(status.into_iter().chain(gauges).chain(facts).collect())
}

/// Only what is complete reads as 100.
fn whole(percent: f64) -> f64 {
    if percent < 100.0 { percent.round().min(99.0) } else { percent.round() }
}

fn badge(badge: &Badge) -> Line {
    Line::inked(&badge.text, badge.tone.into())
}

fn cell(cell: &Cell) -> Line {
    cell.percent
        .map(|percent| bar(percent, CELL_BAR_WIDTH, Ink::Plain).plain(" "))
        .unwrap_or_default()
        .plain(&cell.text)
}

fn bar(percent: f64, width: usize, ink: Ink) -> Line {
    let filled = (percent.clamp(0.0, 100.0) / 100.0 * width as f64).round() as usize;
    Line::inked(&"█".repeat(filled), ink).ink(&"░".repeat(width - filled), Ink::Dim)
}

fn app_row(app: &AppTile) -> Vec<Line> {
    vec![
        Line::new(&app.title),
        Line::inked(&app.id, Ink::Dim),
        badge(&app.status),
        Line::new(app.version.as_deref().unwrap_or_default()),
        app.update
            .as_ref()
            .map(|update| Line::inked(&format!("update: {update}"), Ink::Busy))
            .unwrap_or_default(),
    ]
}

fn chart(unit: Unit, times: &[Millis], series: &[Series]) -> Vec<Line> {
    let known = |series: &Series| series.values.iter().flatten().copied().collect::<Vec<f64>>();
    // One scale from zero for all series, so that their heights can be compared.
    let top = match unit {
        Unit::Percent => 100.0,
        Unit::BytesPerSecond | Unit::Number => {
            series.iter().flat_map(known).fold(f64::MIN_POSITIVE, f64::max)
        }
    };
    let rows = series.iter().map(|series| {
        let values = known(series);
        let summary = values.last().map_or("unknown".to_owned(), |&latest| {
            let peak = values.iter().copied().fold(latest, f64::max);
            format!("latest {}, peak {}", amount(latest, unit), amount(peak, unit))
        });
        vec![
            Line::inked(&series.label, Ink::Dim),
            Line::inked(&sparkline(&series.values, top), Ink::Busy),
            Line::new(&summary),
        ]
    });
    let mut lines = table(rows.collect());
    let span = times.first().zip(times.last());
    lines.extend(
        span.map(|(&from, &to)| {
            Line::inked(&format!("{} to {}", local_time(from), local_time(to)), Ink::Dim)
        }),
    );
    lines
}

/// Each column shows its highest value, so a spike is never averaged away. A gap stays blank.
fn sparkline(values: &[Option<f64>], top: f64) -> String {
    let spark =
        |value: f64| SPARKS[((value / top).clamp(0.0, 1.0) * (SPARKS.len() - 1) as f64).round() as usize];
    let columns = values.chunks(values.len().div_ceil(SPARKLINE_WIDTH).max(1));
    columns.map(|column| column.iter().flatten().copied().reduce(f64::max).map_or(' ', spark)).collect()
}

fn amount(value: f64, unit: Unit) -> String {
    match unit {
        Unit::Percent => format!("{value:.0}%"),
        Unit::BytesPerSecond => format!("{}/s", skerry_core::bytes(value as u64)),
        Unit::Number => format!("{value:.2}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(body: CardBody) -> String {
        let title = "Title".to_owned();
        Line::render_all(
            &card(&Card { title, node: Some("attic".to_owned()), body, actions: Vec::new(), as_of: None }),
            false,
        )
    }

    #[test]
    fn an_unread_figure_is_unknown_and_not_an_empty_bar() {
        let tone = skerry_protocol::Tone::Good;
        let gauge =
            |label: &str, percent| Gauge { label: label.to_owned(), percent, detail: String::new(), tone };
        let gauges = vec![gauge("磁盘", Some(25.0)), gauge("Memory", None), gauge("CPU", Some(250.0))];
        assert_eq!(
            drawn(CardBody::Figures { status: None, gauges, facts: vec![Fact::new("Up", "3\x1b[2J\ndays")] }),
            "\nTitle · attic\n  磁盘    █████░░░░░░░░░░░░░░░  25%\n  Memory  unknown\n  CPU     ████████████████████ 250%\n  Up      3 days\n"
        );
    }

    #[test]
    fn a_sparkline_keeps_gaps_and_spikes() {
        assert_eq!(sparkline(&[Some(0.0), None, Some(50.0), Some(100.0)], 100.0), "▁ ▅█");
        let mut day = vec![Some(0.0); 1440];
        day[700] = Some(100.0);
        assert_eq!(sparkline(&day, 100.0), format!("{}█{}", "▁".repeat(23), "▁".repeat(24)));
    }

    #[test]
    fn a_closed_card_gives_a_command_that_is_safe_to_paste() {
        use skerry_protocol::{Access, Category};
        assert_eq!(
            hints::grant_command(Category::AiLocal, Access::Cloud, Some("Bo's $(box)")),
            r"skerry grant ai-local --cloud --node 'Bo'\''s $(box)'"
        );
    }
}
