//! The manual's Markdown, as blocks that a narrow panel can show.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

#[derive(Clone, Default, PartialEq)]
pub struct Span {
    pub text: String,
    pub is_code: bool,
    pub is_strong: bool,
    pub link: Option<String>,
}

pub enum Block {
    /// With its level.
    Heading(String, usize),
    Paragraph(Vec<Span>),
    /// With its bullet or number.
    Item(String, Vec<Span>),
    Code(String),
    /// The first row has the headings.
    Table(Vec<Vec<Vec<Span>>>),
}

pub fn plain(spans: &[Span]) -> String {
    spans.iter().map(|span| &*span.text).collect()
}

/// As a link names a heading.
pub fn anchor(heading: &str) -> String {
    heading.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && c != '-', "")
}

pub fn blocks(markdown: &str) -> Vec<Block> {
    let (mut blocks, mut spans, mut style) = (Vec::new(), Vec::new(), Span::default());
    let (mut rows, mut row, mut number, mut is_in_item) = (Vec::new(), Vec::new(), None, false);
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Text(text) => spans.push(Span { text: text.to_string(), ..style.clone() }),
            Event::Code(text) => spans.push(Span { text: text.to_string(), is_code: true, ..style.clone() }),
            Event::SoftBreak => spans.push(Span { text: " ".into(), ..style.clone() }),
            Event::Start(Tag::Strong) => style.is_strong = true,
            Event::End(TagEnd::Strong) => style.is_strong = false,
            Event::Start(Tag::Link { dest_url, .. }) => style.link = Some(dest_url.to_string()),
            Event::End(TagEnd::Link) => style.link = None,
            Event::Start(Tag::List(first)) => number = first,
            Event::Start(Tag::Item) => is_in_item = true,
            Event::End(TagEnd::Item) => {
                blocks.push(Block::Item(
                    number.map_or("•".into(), |number| format!("{number}.")),
                    std::mem::take(&mut spans),
                ));
                number = number.map(|number| number + 1);
                is_in_item = false;
            }
            Event::End(TagEnd::Paragraph) if !is_in_item => blocks.push(Block::Paragraph(std::mem::take(&mut spans))),
            Event::End(TagEnd::Heading(level)) => {
                blocks.push(Block::Heading(plain(&std::mem::take(&mut spans)), level as usize))
            }
            Event::End(TagEnd::CodeBlock) => {
                blocks.push(Block::Code(plain(&std::mem::take(&mut spans)).trim_end().into()))
            }
            Event::End(TagEnd::TableCell) => row.push(std::mem::take(&mut spans)),
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => rows.push(std::mem::take(&mut row)),
            Event::End(TagEnd::Table) => blocks.push(Block::Table(std::mem::take(&mut rows))),
            _ => {}
        }
    }
    blocks
}
