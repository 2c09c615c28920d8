//! One page of Markdown, as its sections and their plain text.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

pub(crate) struct Page {
    /// Its file's name without `.md`.
    pub name: &'static str,
    pub title: String,
    /// All that follows the title.
    pub markdown: &'static str,
    /// The first is what comes before any heading, and has none.
    pub sections: Vec<Section>,
}

#[derive(Default)]
pub(crate) struct Section {
    pub heading: String,
    /// What follows the heading, with the sections under it.
    pub markdown: &'static str,
    /// Its own paragraphs, list items, table rows and code blocks, without their markup.
    pub passages: Vec<String>,
}

impl Page {
    pub fn parse(name: &'static str, source: &'static str) -> Self {
        let mut page =
            Self { name, title: name.to_owned(), markdown: source, sections: vec![Section::default()] };
        let mut headings = Vec::new();
        let mut text = String::new();
        for (event, range) in Parser::new_ext(source, Options::ENABLE_TABLES).into_offset_iter() {
            match event {
                Event::Text(words) | Event::Code(words) => text += &words,
                Event::SoftBreak | Event::HardBreak => text.push(' '),
                Event::Start(Tag::TableCell) if !text.is_empty() && !text.ends_with(" · ") => text += " · ",
                Event::End(TagEnd::Image | TagEnd::TableHead) => text.clear(),
                Event::End(TagEnd::Heading(_)) if range.start == 0 => {
                    (page.title, page.markdown) = (std::mem::take(&mut text), source[range.end..].trim());
                }
                Event::End(TagEnd::Heading(level)) => {
                    page.sections.push(Section { heading: std::mem::take(&mut text), ..Section::default() });
                    headings.push((level, range));
                }
                Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::TableRow | TagEnd::CodeBlock)
                | Event::Start(Tag::List(_)) => {
                    let passage = std::mem::take(&mut text).split_whitespace().collect::<Vec<_>>().join(" ");
                    if let Some(section) = page.sections.last_mut().filter(|_| !passage.is_empty()) {
                        section.passages.push(passage);
                    }
                }
                _ => {}
            }
        }
        for (index, (level, heading)) in headings.iter().enumerate() {
            let next = headings[index + 1..].iter().find(|(other, _)| other <= level);
            let end = next.map_or(source.len(), |(_, next)| next.start);
            page.sections[index + 1].markdown = source[heading.end..end].trim();
        }
        page
    }

    /// What `find` takes to come back to this section.
    pub fn address(&self, section: &Section) -> String {
        match section.heading.as_str() {
            "" => self.name.to_owned(),
            heading => format!("{}#{}", self.name, anchor(heading)),
        }
    }

    pub fn title_of(&self, section: &Section) -> String {
        match section.heading.as_str() {
            "" => self.title.clone(),
            heading => format!("{} › {heading}", self.title),
        }
    }

    pub fn opening(&self) -> &str {
        self.sections.iter().flat_map(|section| &section.passages).next().map_or("", String::as_str)
    }
}

/// As GitHub makes them, since the pages link to each other's headings that way.
pub(super) fn anchor(heading: &str) -> String {
    let dashed = heading.trim().to_lowercase().replace(' ', "-");
    dashed.chars().filter(|&c| c.is_alphanumeric() || matches!(c, '-' | '_')).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_splits_at_real_headings_and_loses_its_markup() {
        let source = "# Boats\n\nSee [the\nharbour](harbour.md).\n\n## Rigging `ropes`\n\n```sh\n# no heading\n```\n\n\
                      ### Knots\n\n| Knot | Use |\n|---|---|\n| **Bowline** | Loops |\n\n## Oars\n\n- Two\n";
        let page = Page::parse("boats", source);
        let outline: Vec<_> =
            page.sections.iter().map(|section| (page.address(section), section.passages.join("|"))).collect();
        let expected = [
            ("boats", "See the harbour."),
            ("boats#rigging-ropes", "# no heading"),
            ("boats#knots", "Bowline · Loops"),
            ("boats#oars", "Two"),
        ];
        assert_eq!(outline, expected.map(|(address, text)| (address.to_owned(), text.to_owned())));
        assert!(page.title == "Boats" && page.sections[1].markdown.ends_with("| Loops |"));
    }
}
